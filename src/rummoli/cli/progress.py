"""A simulation, with word of how it is going on standard error."""

import sys

from rich import progress as bars
from rich.console import Console

from rummoli.kernel.series import play_hands
from rummoli.narration.names import rules_title
from rummoli.sim.batches import machine_for
from rummoli.sim.plan import Plan
from rummoli.sim.report import Report
from rummoli.sim.running import run
from rummoli.words import say

_SLOW_UNCOMPILED = 100_000  # hands


def run_in_sight(plan: Plan, jobs: int) -> Report:
    runner, by_hands = machine_for(plan), plan.hands < plan.games
    if not runner.is_ready(play_hands):
        print(say("simulate.compiling"), file=sys.stderr, flush=True)
    likely_hands = plan.hands if by_hands else 10 * plan.games
    if plan.in_kernel and not runner.compiles and likely_hands >= _SLOW_UNCOMPILED:
        print(say("simulate.not_compiled"), file=sys.stderr, flush=True)
    console = Console(stderr=True)
    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(str(rules_title(plan.rules)), total=min(plan.hands, plan.games))
        return run(
            plan,
            jobs,
            lambda hands, games: bar.update(task, completed=hands if by_hands else games),
        )
