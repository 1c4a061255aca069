"""Hints during a hand and a review afterwards, from `sharp`'s rollouts and one seat's view."""

from rummoli.coach.advice import Advice, Alternative, advise
from rummoli.coach.reviewing import Mistake, Review, review

__all__ = ["Advice", "Alternative", "Mistake", "Review", "advise", "review"]
