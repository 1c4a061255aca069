"""The settings that make one game of the family differ from another."""

from rummoli.rules.options import OPTIONS, PRESETS, Rules
from rummoli.rules.pots import CENTRE, POKER

__all__ = ["CENTRE", "OPTIONS", "POKER", "PRESETS", "Rules"]
