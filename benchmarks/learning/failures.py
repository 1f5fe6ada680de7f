"""What was said and learned in each case that fails, apart from the even lines of our own."""

from benchmarks.learning.cases import case_sets, examine
from benchmarks.run import Rows, Run


def measure(run: Run) -> Rows:
    sets = case_sets(run)
    return {
        f"{name} {result['id']}": {key: result[key] for key in ("kind", "said", "learned", "fault")}
        for name in ("given", "odd")
        for result in run.each(name, sets[name], examine)
        if result["fault"]
    }
