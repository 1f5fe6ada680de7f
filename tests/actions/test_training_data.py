import pytest

from benchmarks.agent.arguments import case_sets
from inglenook.models.clerk.names import spoken
from training.clerk.cases import Label, Run, load_cases, plain

TOOL = "# crop: Crops\nfiles[]* string\nratio enum(1:1|16:9)\n"


def test_no_request_of_the_benchmark_is_taught():
    taught = {spoken(plain(case.texts[0]).lower()) for case in load_cases()}
    asked = {spoken(case["request"].lower()) for cases in case_sets().values() for case in cases}
    shared = len(taught & asked)  # a count, since held-out requests are not to be shown
    assert (shared, len(taught) > 5000) == (0, True)


def test_marks_are_read(tmp_path):
    (tmp_path / "a.txt").write_text(TOOL + "> Crop {files:a.png}\n- I like {ratio=16:9:wide}\n")
    [case] = load_cases(tmp_path)
    assert case.texts == (
        (Run("Crop "), Run("a.png", (Label("files"),))),
        (Run("I like "), Run("wide", (Label("ratio", "16:9"),))),
    )


@pytest.mark.parametrize("line", ["> {size:big}", "> {ratio=2:tall}", "> {files:a", "- early", "?"])
def test_a_faulty_line_is_named(tmp_path, line):
    (tmp_path / "a.txt").write_text(TOOL + line)
    with pytest.raises(ValueError, match=r"a\.txt, line 4"):
        load_cases(tmp_path)
