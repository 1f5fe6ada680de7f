import pytest

from inglenook.detect.needs import missing_details


def need_of(question):
    [need] = missing_details(question)
    return need


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Any good ramen near me?", ["location"]),
        ("WHERE IS THE NEAREST PHARMACY?", ["location"]),
        ("What’s the weather tomorrow?", ["location"]),
        ("Is cannabis legal in my country?", ["location"]),
        ("Find a local running club", ["location"]),
        ("Will it rain in the afternoon?", ["location"]),
        ("Cafes near me that are open in winter", ["location"]),
        ("Courses in Python near me", ["location"]),
        ("How much sleep is normal at my age?", ["age"]),
        ("When can I retire?", ["age"]),
        ("Will AI replace my job?", ["job"]),
        ("Which oil does my car take?", ["car"]),
        ("How do I take a screenshot on my phone?", ["phone"]),
        ("Can my laptop run Blender?", ["computer"]),
        ("What should I feed my pet?", ["pet"]),
        ("How much exercise does my dog need?", ["dog's breed"]),
        ("Which films are suitable for my kids?", ["children's ages"]),
        ("What is my BMI?", ["weight", "height"]),
        ("Things to do with my kids near me", ["location", "children's ages"]),
    ],
)
def test_a_question_leans_on_a_detail(question, names):
    assert [need.name for need in missing_details(question)] == names


@pytest.mark.parametrize(
    "question",
    [
        "",
        "What's the weather tomorrow in Oslo?",
        "I live in Leeds. Any good ramen near me?",
        "I'm in Porto, where is the nearest beach?",
        "Recommend local restaurants in Hanoi",
        "What is a local variable?",
        "Round 3.7 to the nearest integer",
        "How do weather forecasts work?",
        "I'm 52. When can I retire?",
        "I'm a nurse. Will AI replace my job?",
        "Which oil does my car take? It's a Honda Jazz.",
        "How do I reset my phone, a Pixel 8?",
        "I left my phone at the office. Write a note to reception.",
        "Books for my kids, aged 4 and 7",
        "My pet peeve is loud chewing. Why?",
    ],
)
def test_a_question_that_stands_alone_needs_nothing(question):
    assert missing_details(question) == []


@pytest.mark.parametrize(
    ("question", "meets", "fails"),
    [
        ("Pizza near me?", "I live in Leeds", "I love Leeds"),
        ("Pizza near me?", "We moved to Graz last year.", "I used to live in Graz."),
        ("Pizza near me?", "I'm based in Cork.", "My sister lives in Cork."),
        ("Pizza near me?", "I live in a flat in Bath.", "I live in a small flat."),
        ("Pizza near me?", "I don't drive and I live in York.", "I want to live in York."),
        ("When can I retire?", "I'm 41.", "I'm 5 minutes from the station."),
        ("When can I retire?", "I was born in 1984.", "My son is 12."),
        ("Will AI replace my job?", "I work as a translator.", "I work out daily."),
        ("Will AI replace my job?", "I'm a primary teacher.", "I'm a cat person."),
        ("Which tyres fit my car?", "I drive a 2016 Skoda Fabia.", "I drive a lot."),
        ("Which tyres fit my car?", "My car is a Toyota Yaris.", "I sold my Toyota."),
        ("How do I back up my phone?", "I have an iPhone 13.", "I'd never buy an iPhone."),
        ("Why is my laptop slow?", "I use a MacBook Air.", "I have a desk by the window."),
        ("What should I feed my pet?", "We have two rabbits.", "I like rabbits."),
        ("Gifts for my kids?", "My daughter Ada is 6.", "My daughter is 2 hours away."),
        ("Gifts for my kids?", "My kids are 4 and 7.", "I have a 3-year-old dog."),
    ],
)
def test_only_a_present_fact_about_the_user_meets_a_need(question, meets, fails):
    assert need_of(question).is_met_by(meets)
    assert not need_of(question).is_met_by(fails)
