"""Several threads and processes on one store, and promise 7: acknowledged writes survive."""

from concurrent.futures import ThreadPoolExecutor

from inglenook import Memory, StoreError
from tests.support import KEY, output_of, python, said, texts

OPEN = "memory = Memory.open(sys.argv[1], key=KEY, models=MODELS)\n"


def found(memory, query):
    return [hit.record.text for hit in memory.search(query, limit=1000)]


def test_an_open_memory_sees_another_process_add_edit_and_forget(memory, store):
    edited, forgotten = memory.remember("I play the oboe."), memory.remember("I keep bees.")
    assert len(found(memory, "hobbies")) == 2
    changes = (
        "memory.remember('I collect stamps.')\n"
        "memory.update(sys.argv[2], 'I play the cello.')\n"
        "memory.forget(sys.argv[3])"
    )
    output_of(python(OPEN + changes, store, edited.id, forgotten.id))
    assert sorted(found(memory, "hobbies")) == ["I collect stamps.", "I play the cello."]


def test_threads_in_several_processes_lose_and_double_nothing(memory, store):
    work = """
from concurrent.futures import ThreadPoolExecutor
def work(number):
    text = f"I love jam {sys.argv[2]}-{number}."
    memory.observe([{"role": "user", "content": text}])
    memory.forget(memory.remember("A passing thought.").id)
    memory.learn()
    assert text in [hit.record.text for hit in memory.search(text, limit=200)]
with ThreadPoolExecutor(3) as pool:
    list(pool.map(work, range(6)))
"""
    for process in [python(OPEN + work, store, name) for name in "abc"]:
        output_of(process)
    expected = sorted(f"I love jam {name}-{number}." for name in "abc" for number in range(6))
    assert sorted(texts(memory.records("message"))) == expected
    assert sorted(texts(memory.records(["fact", "preference"]))) == expected


def test_each_message_is_learned_once_by_racing_learners(memory, store):
    for number in range(40):
        memory.observe(said(f"I love tea number {number}."))
    with Memory.open(store, key=KEY) as other, ThreadPoolExecutor() as pool:
        reports = list(pool.map(Memory.learn, [memory, other, memory]))
    assert sum(report.messages for report in reports) == 40
    assert len(memory.records("preference")) == 40


def test_of_racing_creators_exactly_one_wins(store):
    def create(number):
        try:
            Memory.create(store, key=bytes([number]) * 32).close()
        except StoreError:
            return None
        return number

    with ThreadPoolExecutor(6) as pool:
        [winner] = filter(None, pool.map(create, range(1, 7)))
    Memory.open(store, key=bytes([winner]) * 32).close()
    assert list(store.parent.iterdir()) == [store]


def test_acknowledged_writes_survive_a_kill(memory, store):
    memory.close()
    writing = "while True: print(memory.remember('I count sheep.').id, flush=True)"
    acknowledged = []
    for writes in (1, 7, 20):
        with python(OPEN + writing, store) as process:
            acknowledged += [process.stdout.readline().strip() for _ in range(writes)]
            process.kill()
            acknowledged += process.stdout.read().split()
        with Memory.open(store, key=KEY) as reopened:
            hits = reopened.search("sheep", limit=10_000)
        assert set(acknowledged) <= {hit.record.id for hit in hits}
