from inglenook.models.llama.crew import Crew

IDLE, BUSY = {4: 0.04, 2: 0.07}, {4: 0.5, 2: 0.08}


def sizes(crew, seconds, steps):
    used = []
    for _ in range(steps):
        used.append(crew.threads)
        crew.took(seconds[used[-1]])
    return used


def test_it_shrinks_while_a_core_is_taken_and_grows_again():
    crew = Crew(4)
    assert sizes(crew, IDLE, 300).count(2) <= 5
    assert sizes(crew, BUSY, 300).count(4) <= 6
    assert sizes(crew, IDLE, 300)[130:].count(2) <= 4


def test_a_machine_that_is_busy_from_the_start_is_noticed():
    assert sizes(Crew(4), BUSY, 40).count(4) <= 4


def test_one_slow_step_changes_nothing():
    crew = Crew(4)
    sizes(crew, IDLE, 20)
    crew.took(5)
    assert sizes(crew, IDLE, 10) == [4] * 10


def test_a_machine_that_slows_as_a_whole_costs_one_trial():
    crew = Crew(4)
    sizes(crew, IDLE, 100)
    slowed = {threads: 3 * seconds for threads, seconds in IDLE.items()}
    assert sizes(crew, slowed, 60).count(2) == 1


def test_one_thread_stays_one():
    assert set(sizes(Crew(1), {1: 0.1}, 50)) == {1}
