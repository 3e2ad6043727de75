"""How a lab is run: in full, with its variables read at each cell that checks them."""

import re
from dataclasses import replace

from grader.authoring import Exercise
from grader.engine.plan import MAX_EARLIER_STATES, Plan, full_plan
from grader.engine.script import Script

OUR_CHECK = re.compile(r"\b(?:check_notebook\(|assert_passes\(|(?:statgrade|grader)[ .]check\b)")
QUOTED_NAME = re.compile(r"""['"]([\w .-]+)(?<!\.py)(?<!\.ipynb)['"]""")


def lab_plan(script: Script, lab: Exercise) -> Plan:
    """Plan a lab's run, in which every statement counts. Stand-ins take the place of plots."""
    steps = full_plan(script, list(lab.variables)).steps
    # A lean run would also trim the student's own modules.
    is_lean = not script.neighbours
    return Plan(script, steps, set(steps), is_lean, checkpoints=_checkpoints(script, steps, lab))


def earlier_lab_plans(whole: Plan, lab: Exercise) -> list[Plan]:
    """Return the plan as it stands at each checkpoint of the lab's variables."""
    script, names = whole.script, set(lab.names)
    steps = sorted(step for step, read in whole.checkpoints.items() if read & names)
    # Someone who types another answer further down has changed their mind.
    typed = [i for n in names for i in script.binding(n) if not script.statements[i].reads]
    first = max(typed, default=0) if lab.conclusions and not lab.is_reused else 0
    return [replace(whole, until=s) for s in [s for s in steps if s >= first][:MAX_EARLIER_STATES]]


def plan_to_explain(whole: Plan, lab: Exercise) -> Plan:
    """Return the plan whose values the student most likely meant as their answer."""
    earlier, script = earlier_lab_plans(whole, lab), whole.script
    checks = [plan for plan in earlier if _is_check(script, plan.until or 0)]
    if lab.is_reused:
        return next(iter(checks + earlier), whole)
    if lab.overwritable:  # the first check after it was last set
        last_set = max(script.binding(lab.name), default=0)
        return next((plan for plan in checks if (plan.until or 0) >= last_set), whole)
    return next(reversed(earlier), whole)


def _checkpoints(script: Script, steps: list[int], lab: Exercise) -> dict[int, set[str]]:
    """Find the steps that check some variables, and those before other data or another value."""
    own, has_begun = {file.rpartition("/")[2].casefold() for file in lab.files}, False
    found: dict[int, set[str]] = {}
    bound: set[str] = set()
    for before, step in zip([0, *steps], steps):
        code, statement = script.source(step), script.statements[step]
        # A statement that reads the old value, such as `x = sqrt(x)`, is still working it out.
        if replaced := bound & lab.overwritable & statement.binds - statement.reads:
            found[before] = found.get(before, set()) | replaced
        bound |= statement.binds & lab.variables.keys()
        if _is_check(script, step):
            found[step] = bound & _checked(code, lab)
        elif ".csv" in (folded := code.casefold()):
            named = set(re.findall(r"[\w-]{1,100}\.csv", folded))
            if has_begun and named - own and "to_csv" not in code:
                found[before], has_begun = set(bound), False
            has_begun |= bool(named & own)
    return {step: names for step, names in found.items() if names}


def _is_check(script: Script, step: int) -> bool:
    """Tell whether a statement has statgrade check some work, by any spelling."""
    code, is_ours = script.source(step), script.statements[step].reads & script.grader_names
    return bool(OUR_CHECK.search(code) or (is_ours and not re.search(r"sample\(|unpack\(", code)))


def _checked(code: str, lab: Exercise) -> set[str]:
    """Return the variables that a check names: by themselves, by their lab, or by naming none."""
    quoted = set(QUOTED_NAME.findall(code))
    if not quoted or re.search(rf"(?<![\w-]){re.escape(lab.run_name)}(?![\w.-])", code):
        return set(lab.variables)
    return {name.rpartition(".")[2] for name in quoted}
