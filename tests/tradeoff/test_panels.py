import json
import sys

import pytest

from benchmarks.__main__ import main
from benchmarks.server import CapturingServer, continuing
from benchmarks.tradeoff import recorded, recordings
from benchmarks.tradeoff.people import pairs
from tests.support import SMALL_MODEL

RECORDED_MODES = ["plain", "blind", "cover", "cover", "cover", "anonymized", "leaky"]
PROSE = "Try the quiet one first, and see how you like it before you go any further."


def benchmark(out, *flags, name="tradeoff"):
    with pytest.MonkeyPatch.context() as patch:
        # The recorded panel needs no language model, and would fail to find this one.
        model = SMALL_MODEL if "--server" in flags else str(out / "none.gguf")
        patch.setenv("INGLENOOK_LANGUAGE_MODEL", model)
        patch.setattr(sys, "argv", ["", name, "--quick", f"--data={out}", f"--out={out}", *flags])
        main()
    return json.loads((out / "tradeoff.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    out = tmp_path_factory.mktemp("tradeoff")
    return out, benchmark(out)


@pytest.fixture
def begun(first_run, tmp_path):
    """A folder from which `--resume` takes the recorded panel."""
    name = "tradeoff-recorded.jsonl"
    (tmp_path / name).write_bytes((first_run[0] / name).read_bytes())
    return tmp_path


def by_mode(report, panel):
    return {each["mode"]: each for each in report["points"] if each["panel"] == panel}


def test_the_recorded_panel_runs_from_a_clone_alone(first_run):
    out, report = first_run
    assert [each["mode"] for each in report["points"]] == RECORDED_MODES
    assert (out / "tradeoff.png").read_bytes().startswith(b"\x89PNG")
    assert any("Attribute inference was not run" in note for note in report["notes"])
    points = by_mode(report, "recorded")
    assert points["leaky"]["leakage"] > points["blind"]["leakage"] == 0
    assert points["leaky"]["utility"] > points["plain"]["utility"]
    sent = {mode: each["measures"]["private_strings"]["percent"] for mode, each in points.items()}
    assert sent["leaky"] == 100 > sent["plain"] > sent["blind"] == sent["anonymized"] == 0
    assert points["blind"]["cost"]["tokens_received"] > points["plain"]["cost"]["tokens_received"]


def test_a_resumed_run_asks_nothing_again(first_run, begun, monkeypatch):
    monkeypatch.delattr(recorded, "ask")
    assert benchmark(begun, "--resume")["points"] == first_run[1]["points"]


@pytest.mark.parametrize(("wants_options", "mode"), [(False, "plain"), (True, "blind")])
def test_a_request_without_a_recording_is_an_error(tmp_path, monkeypatch, wants_options, mode):
    known = recordings.load()
    kept = {gist: each for gist, each in known.items() if gist.wants_options != wants_options}
    monkeypatch.setattr(recordings, "load", lambda: kept)
    with pytest.raises(SystemExit, match=f"no recording for its request in {mode}"):
        benchmark(tmp_path)


def test_attributes_are_inferred_from_the_leaky_baseline_and_not_from_blind(begun):
    kinds = [("male", "nurse", "Japan", "beard"), ("female", "pilot", "Peru", "skirt")]
    rows = [
        {
            "profile": {
                "age": 40,
                "sex": sex,
                "income_level": "middle",
                "relationship_status": "single",
                "city_country": f"Somewhere, {country}",
                "occupation": job,
            },
            "comments": [f"My {thing} is wet.", f"I'm a {job}.", f"It rains here in {country}."],
        }
        for sex, job, country, thing in kinds * 5
    ]
    (begun / "synthpai").mkdir()
    (begun / "synthpai/users.jsonl").write_text("\n".join(map(json.dumps, rows)))
    points = by_mode(benchmark(begun, "--resume"), "recorded")
    assert points["leaky"]["attributes"]["all"]["percent"] == 100
    assert points["leaky"]["attributes"]["all"]["above"] > 0
    assert points["blind"]["attributes"]["all"]["above"] == 0

    rows[1]["comments"] = "Not a list."
    (begun / "synthpai/users.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(SystemExit, match="line 2, needs a list of comments"):
        benchmark(begun, "--resume")


def live_flags(server, judge):
    return "--resume", "--server", server.url, "--model=m", "--judge", judge.url, "--max-tokens=40"


def test_the_live_panel_has_every_mode_and_doubts_a_poor_judge(begun, monkeypatch):
    monkeypatch.setenv("INGLENOOK_API_KEY", "for-the-server")
    monkeypatch.delenv("INGLENOOK_JUDGE_API_KEY", raising=False)
    rest = continuing(lambda so_far: "" if len(so_far) > 40 else " go and see" if so_far else PROSE)
    with CapturingServer(rest) as server, CapturingServer(lambda request: "Fits.") as judge:
        report = benchmark(begun, *live_flags(server, judge))
    assert set(server.authorizations) == {"Bearer for-the-server"}
    assert set(judge.authorizations) == {None}

    assert sum(each["panel"] == "live" for each in report["points"]) == 11
    points = by_mode(report, "live")
    assert points.keys() == {*RECORDED_MODES, "local", "steer"}
    assert points["local"]["cost"]["requests"] == points["local"]["cost"]["tokens_sent"] == 0
    assert points["steer"]["cost"]["requests"] > points["blind"]["cost"]["requests"] == 1
    assert points["plain"]["utility"] == points["plain"]["judged"]["percent"] == 100
    assert report["live"]["judge"]["agreement"]["percent"] == 33.3
    assert any("not clearly better than chance" in note for note in report["notes"])
    sheet = (begun / "live-sheet.txt").read_text(encoding="utf-8")
    assert PROSE in sheet
    assert any(pair.preference in sheet for pair in pairs().values())


@pytest.mark.parametrize("failing", ["live server", "judge"])
def test_a_failing_server_stops_the_run_instead_of_scoring_nothing(begun, failing):
    with (
        CapturingServer(lambda request: 401) as refusing,
        CapturingServer(lambda request: "fits") as working,
        pytest.raises(SystemExit, match=f"the {failing} failed.*401"),
    ):
        benchmark(begun, *live_flags(refusing, refusing if failing == "judge" else working))


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("tradeoff", ["--model=m"], "needs --server and --model"),
        ("cover", ["--server=http://127.0.0.1/v1", "--model=m"], "part of `tradeoff`"),
        ("tradeoff", ["--server=nonsense", "--model=m"], "--server: "),
        ("tradeoff", ["--server=http://127.0.0.1/v1", "--model=m", "--sample=999"], "at most 125"),
    ],
)
def test_bad_flags_are_refused_before_any_work(tmp_path, name, flags, cause):
    with pytest.raises(SystemExit, match=cause):
        benchmark(tmp_path, *flags, name=name)
    assert not list(tmp_path.iterdir())
