import subprocess
import sys
import threading
from collections import Counter
from queue import SimpleQueue
from threading import Event

import pytest

from inglenook import InputError, Memory, ModelError, Models, StoreError, foreground
from inglenook.foreground import attending
from inglenook.learning import worker as worker_module
from inglenook.learning.worker import Worker
from inglenook.models import load_reader
from inglenook.records import LearnReport
from tests.support import KEY, HashEmbedder, output_of, python, said, texts

NEVER = 60  # only a broken test waits this long
A_MOMENT = 0.1
LIKES = [
    f"I love {thing}."
    for thing in ("olives", "jazz", "camping", "chess", "opera", "cycling", "poetry", "pottery")
]
# With no name model a process starts quickly, and some jobs stay queued for ever.
MODELS = Models(folder="no-models", language_model=None, embedder=HashEmbedder())
OPEN = (
    "from tests.support import HashEmbedder\n"
    "models = Models(folder='no-models', language_model=None, embedder=HashEmbedder())\n"
    "memory = Memory.open(sys.argv[1], key=KEY, models=models)\n"
)


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(foreground, "GRACE_SECONDS", 0)
    monkeypatch.setattr(foreground, "_began", {})
    monkeypatch.setattr(worker_module, "POLL_SECONDS", NEVER * 2)
    monkeypatch.setattr(worker_module, "FIRST_RETRY_SECONDS", 0.01)
    yield
    assert "inglenook-learning" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def queued(store):
    """A store in which each of LIKES waits to be learned."""
    with Memory.create(store, key=KEY, models=MODELS) as memory:
        for text in LIKES:
            memory.observe(said(text))
        yield memory


def assert_each_was_learned_once(memory):
    learned = memory.records("preference", status=None)
    assert Counter(texts(learned)) == Counter(LIKES)
    assert {len(record.sources) for record in learned} == {1}


def report(messages=0):
    return LearnReport(messages=messages, added=(), reinforced=())


def fail(*_, **__):
    raise ModelError("It broke.")


def test_it_learns_the_backlog_and_then_each_write_in_silence(queued, capfd):
    reports = SimpleQueue()
    with queued.learn_in_background(on_learned=reports.put) as worker:
        assert texts(reports.get(timeout=NEVER).added) == LIKES
        queued.observe(said("I'm allergic to peanuts."))
        assert texts(reports.get(timeout=NEVER).added) == ["I'm allergic to peanuts."]
        assert worker.wait(NEVER)
        assert worker.running
    assert not worker.running
    assert capfd.readouterr() == ("", "")


def test_it_sees_what_another_connection_writes(queued, store, monkeypatch):
    reports = SimpleQueue()
    with (
        Memory.open(store, key=KEY, models=MODELS) as other,
        queued.learn_in_background(on_learned=reports.put) as worker,
    ):
        assert worker.wait(NEVER)
        monkeypatch.setattr(worker_module, "POLL_SECONDS", 0.01)  # from its next look
        other.observe(said("I hate liver."))
        assert worker.wait(NEVER)
        assert "I hate liver." in texts(queued.records("preference"))
        other.observe(said("I hate queues."))
        *_, polled = (reports.get(timeout=NEVER) for _ in range(3))
        assert texts(polled.added) == ["I hate queues."]


def test_a_callback_may_close_the_memory(queued, store):
    closed, errors = Event(), []

    def close(progress):
        queued.close()
        closed.set()

    worker = queued.learn_in_background(progress=close, on_error=errors.append)
    assert closed.wait(NEVER)
    worker.stop()
    worker.stop()
    assert (errors, worker.error, worker.wait()) == ([], None, False)
    with Memory.open(store, key=KEY, models=MODELS) as memory:
        assert 0 < memory.learn().messages < len(LIKES)
        assert_each_was_learned_once(memory)


def test_callbacks_that_raise_are_reported_and_stop_nothing(queued):
    errors = []

    def on_error(error):
        errors.append(type(error))
        raise error

    with queued.learn_in_background(
        progress=fail, on_learned=sys.exit, on_error=on_error
    ) as worker:
        assert worker.wait(NEVER)
        assert worker.running
        assert worker.error is None
    assert set(errors) == {ModelError, SystemExit}
    assert_each_was_learned_once(queued)


def test_a_callback_that_waits_for_its_own_worker_does_not_hang():
    has_work, outcomes = Event(), SimpleQueue()

    def learn(pace):
        has_work.wait(NEVER)
        return report(1)

    with Worker(learn, bool, on_learned=lambda _: outcomes.put(worker.wait())) as worker:
        has_work.set()
        assert outcomes.get(timeout=NEVER) is False


@pytest.mark.parametrize("part", ["embedder", "reader"])
def test_a_model_that_raises_loses_no_message(part, queued, monkeypatch):
    model, method = (MODELS.embedder, "embed") if part == "embedder" else (load_reader(), "mark")
    working = getattr(model, method)
    monkeypatch.setattr(model, method, fail)
    with queued.learn_in_background() as worker:
        assert not worker.wait(NEVER)
        assert isinstance(worker.error, ModelError)
        monkeypatch.setattr(model, method, working)
        assert worker.wait(NEVER) or worker.wait(NEVER)  # one attempt may have been under way
        assert worker.error is None
    assert_each_was_learned_once(queued)


def test_it_backs_off_however_often_it_is_woken(monkeypatch):
    monkeypatch.setattr(worker_module, "FIRST_RETRY_SECONDS", NEVER * 2)
    errors = SimpleQueue()
    with Worker(fail, bool, on_error=errors.put) as worker:
        errors.get(timeout=NEVER)
        worker.wake()
        assert not worker.wait(A_MOMENT)
    assert errors.empty()


def test_a_failed_pass_is_repeated_though_the_queue_is_empty():
    outcomes, learned = [report(1), StoreError("The disk is full.")], Event()

    def learn(pace):
        if isinstance(outcome := outcomes.pop(), Exception):
            raise outcome
        return outcome

    with Worker(learn, lambda: False, on_learned=lambda _: learned.set()):
        assert learned.wait(NEVER)


def test_jobs_that_cannot_be_done_neither_spin_it_nor_hold_up_wait(queued):
    passes, pending = [], queued._vault.pending

    def learn(pace):
        passes.append(queued._upkeep.catch_up(pace))
        return passes[-1]

    with Worker(learn, lambda: pending.count() > 0) as worker:
        assert worker.wait(NEVER)
        Event().wait(A_MOMENT)
        assert worker.wait(0)
    assert pending.jobs("find_names")
    assert [each.messages for each in passes] == [len(LIKES), 0]


@pytest.mark.parametrize("timeout", [-1, "soon", float("nan")])
def test_a_bad_timeout_is_refused(timeout):
    with Worker(lambda pace: report(), bool) as worker:
        with pytest.raises(InputError, match="timeout"):
            worker.wait(timeout)
        assert worker.wait(float("inf"))


def stepping():
    def learn(pace):
        pace.step()
        return report()

    return Worker(learn, bool)


def test_it_waits_for_a_question_and_can_be_stopped_meanwhile(monkeypatch):
    monkeypatch.setattr(foreground, "PATIENCE_SECONDS", float("inf"))
    with attending():
        stopped, patient = stepping(), stepping()
        assert not patient.wait(A_MOMENT)
        stopped.stop()
    with patient:
        assert patient.wait(NEVER)


def test_it_waits_a_little_longer_for_the_next_question(monkeypatch):
    monkeypatch.setattr(foreground, "PATIENCE_SECONDS", float("inf"))
    monkeypatch.setattr(foreground, "GRACE_SECONDS", NEVER)
    with attending():
        pass
    with stepping() as worker:
        assert not worker.wait(A_MOMENT)


@pytest.mark.parametrize("limit", ["PATIENCE_SECONDS", "ABANDONED_SECONDS"])
def test_a_question_that_never_ends_cannot_starve_it(limit, monkeypatch):
    for name in ("PATIENCE_SECONDS", "ABANDONED_SECONDS"):
        monkeypatch.setattr(foreground, name, 0.01 if name == limit else float("inf"))
    with attending(), stepping() as worker:
        assert worker.wait(NEVER)


def test_it_resumes_after_being_killed(queued, store):
    # It halts with a message's job taken off the queue, and the transaction still open.
    learner = python(
        OPEN + "import threading\n"
        "pending, calls = memory._vault.pending, []\n"
        "def finish(job, finish=pending.finish):\n"
        "    calls.append(finish(job))\n"
        "    if len(calls) == 4:\n"
        "        print('midway', flush=True)\n"
        "        threading.Event().wait()\n"
        "    return calls[-1]\n"
        "pending.finish = finish\n"
        "memory.learn_in_background().wait()",
        store,
    )
    try:
        assert learner.stdout.readline() == "midway\n"
    finally:
        learner.kill()
        learner.communicate()
    assert len(queued.records("preference")) == 3
    with queued.learn_in_background() as worker:
        assert worker.wait(NEVER)
    assert_each_was_learned_once(queued)


def test_two_processes_learn_each_message_once(queued, store):
    # Each halts after its first message, so both go on with the same jobs in hand.
    code = OPEN + (
        "reports, halted = [], []\n"
        "def halt(progress):\n"
        "    if not halted:\n"
        "        halted.append(print('halted', flush=True))\n"
        "        input()\n"
        "worker = memory.learn_in_background(progress=halt, on_learned=reports.append)\n"
        "assert worker.wait(), worker.error\n"
        "print(sum(report.messages for report in reports))"
    )
    learners = [python(code, store, stdin=subprocess.PIPE) for _ in range(2)]
    for learner in learners:
        assert learner.stdout.readline() == "halted\n"
    for learner in learners:
        print(file=learner.stdin, flush=True)
    assert sum(int(output_of(learner)) for learner in learners) == len(LIKES)
    assert_each_was_learned_once(queued)


def test_python_exits_cleanly_in_the_middle_of_learning(queued, store):
    code = OPEN + (
        "import threading\n"
        "began = threading.Event()\n"
        "memory.learn_in_background(progress=lambda _: began.set())\n"
        "began.wait()"
    )
    assert output_of(python(code, store, stderr=subprocess.STDOUT)) == ""
    queued.learn()
    assert_each_was_learned_once(queued)
