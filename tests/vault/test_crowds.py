from tests.support import texts
from tests.vault.stores import assert_sound, found, processes
from tests.vault.workloads import crowd_member

PROCESSES, THREADS, ROUNDS, CONTESTED = 4, 4, 3, 8


def test_processes_and_threads_write_search_and_forget_together(quick_memory, store):
    for number in range(CONTESTED):
        quick_memory.remember(f"Contested {number}", "document")
    context = processes()
    start = context.Barrier(PROCESSES, timeout=120)
    crowd = [
        context.Process(target=crowd_member, args=(store, f"p{number}", THREADS, ROUNDS, start))
        for number in range(PROCESSES)
    ]
    for process in crowd:
        process.start()
    for process in crowd:
        process.join()
    assert [process.exitcode for process in crowd] == [0] * PROCESSES

    kept = sorted(
        f"Kept p{process}x{thread}x{number}"
        for process in range(PROCESSES)
        for thread in range(THREADS)
        for number in range(ROUNDS)
    )
    kinds = ["experience", "message", "document"]
    assert sorted(texts(quick_memory.records(kinds, status=None))) == kept
    assert sorted(found(quick_memory, "kept", 1000, kinds=kinds)) == kept
    # Each contested record was erased by exactly one of those who tried.
    assert sum(map(int, texts(quick_memory.records("summary")))) == CONTESTED
    assert_sound(quick_memory)
