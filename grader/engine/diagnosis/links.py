"""When one faulty function makes several exercises fail, saying which to fix first."""

from grader.engine.result import ExerciseResult
from grader.engine.script import Script


def link_failures(script: Script, results: list[ExerciseResult]) -> None:
    failing = [result for result in results if result.status != "passed"]
    if len(failing) < 2:
        return
    uses = {result.name: script.functions_used(result.name) for result in results}
    for result in failing:
        causes = [r.name for r in failing if r.name in uses[result.name] - {result.name}]
        causes = [name for name in causes if result.name not in uses[name]]
        if causes:
            result.fix_first = min(causes, key=lambda name: len(uses[name]))
            advice = f"{result.name} calls your {result.fix_first}, which is not right yet"
            result.details.insert(0, f"{advice}. Fix {result.fix_first} first.")

    trusted = set(uses).union(*(uses[r.name] for r in results if r.status == "passed"))
    for result in failing:
        for helper in sorted(uses[result.name] - trusted):
            others = [r.name for r in failing if r is not result and helper in uses[r.name]]
            if others and not result.fix_first:
                shared = f"{result.name} shares the helper `{helper}` with {', '.join(others)}"
                result.details.append(f"{shared}, and none of them passes. Test `{helper}` first.")
                break
