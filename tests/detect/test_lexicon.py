import unicodedata
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.detect.foreign_names import capitalised_names
from inglenook.detect.lexicon import Lexicon
from inglenook.detect.spans import merged
from tests.support import processor_seconds


def found(name, text, category="PERSON"):
    return [text[start:end] for start, end, _ in merged(Lexicon({name: category}).find(text))]


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("Zoe", "Is «ZOË» in?"),
        ("Zoë", unicodedata.normalize("NFD", "Is «Zoë» in?")),
        ("Müller", "Ask «Mueller» or «muller»"),
        ("Mueller", "Ask «Müller»"),
        ("Søren Weiß", "Ask «Soeren Weiss»"),
        ("Işık", "Ask «ISIK»"),
        ("Marta", "Ask «Ｍａｒｔａ» or «𝐌𝐚𝐫𝐭𝐚»"),
        ("Marta", "Ask «Ma\u200br\u2060ta»"),
        ("Marta", "Ask «Mаrtа» or «M4rta»"),
        ("Peter", "Ask «Реtеr»"),
        ("Сергей", "Спроси «Cepгeй»"),
        # Case endings.
        ("Олег Смирнов", "Передай «Олегу Смирнову» и поговори с «Олегом»."),
        ("Ольга Белова", "подарок для «ольги беловой»"),
        ("Павел", "Это книга «Павла»."),
        ("Андрей", "Позвони «Андрею»."),
        ("Оля", "Скажи «Оле»."),
        ("Дмитрием", "«Дмитрий» придёт."),
        ("Достоевский", "У «Достоевского» есть кот."),
        ("Marta Kowalska", "Napisz wiadomość do «Marty Kowalskiej» o «Marcie»."),
        ("Marek", "Nie widziałem dzisiaj «Marka» w pracy."),
        ("Tomasz Wójcik", "A gift for «Tomasza Wójcika»"),
        ("Petr", "Zítra půjdu s «Petrem» do kina."),
        ("Γιώργος", "Το σπίτι του «Γιώργου», με τον «Γιώργο»."),
        ("Pekka Virtanen", "Kirjoita viesti «Pekalle» ja kysy «Virtaselta» neuvoa."),
        ("Ayşe", "Bunu «Ayşe»'ye ver, «ayşeden» de kitabı al."),
        ("Péter", "Holnap «Péterrel» megyek, és «Péternek» veszek ajándékot."),
        ("محمد", "اكتب رسالة «لمحمد»"),
        ("דוד", "כתוב מכתב «לדוד»"),
        # Other scripts.
        ("Юлия Щербакова", "Ask «Yulia Shcherbakova» or «Julija»"),
        ("Alexander", "Письмо «Александру»"),
        ("Yevgeny", "Где «Евгений»?"),
        ("Пётр", "Ask «Pyotr»"),
        ("Наталья", "ask «natalia»"),
        ("Eleni Papadopoulou", "Η «Ελένη Παπαδοπούλου» ήρθε."),
        ("Νίκος", "Ask «Nikos»"),
        ("Mohammed", "أين «محمد»"),
        ("रमेश", "Ask «Ramesh»"),
        ("Priya", "«प्रिया» कहाँ है"),
        ("王小明", "请给«王小明»写信，«小明»很忙"),
        ("王小明", "Ask «Wang Xiaoming»"),
        ("Xiaoming", "请给«小明»写信"),
        ("田中 太郎", "«田中»さんと«太郎»くん"),
        ("さくら", "«サクラ»に聞いて"),
        ("김민준", "«민준»에게 편지를 써"),
        ("สมชาย", "เขียนถึง«สมชาย»หน่อย"),
    ],
)
def test_a_known_name_is_found_however_it_is_written(name, marked):
    expected = [piece.partition("»")[0] for piece in marked.split("«")[1:]]
    assert found(name, marked.replace("«", "").replace("»", "")) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Mark", "Is the stock market open?"),
        ("Marta", "When was Martin Luther King born?"),
        ("Ann Bell", "The annual belly dance"),
        ("Tom", "A tome about the tomb"),
        ("Matt Cole", "Wipe the coal off the mat"),
        ("Bob the Builder", "The end"),
        ("Иван", "Купи диван"),
        ("Ник", "a nick in the blade"),
    ],
)
def test_other_words_are_not_taken_for_it(name, text):
    assert found(name, text) == []


def test_a_firm_is_known_without_its_trade_but_then_needs_a_capital():
    text = "Is Summit hiring? I reached the summit."
    assert found("Summit Logistics Ltd", text, "EMPLOYER") == ["Summit"]


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("Project Falcon", "project-falcon, a project, a falcon", ["project-falcon"]),
        ("C++", "C, C# or c++?", ["c++"]),
        ("#42", "42 or #42", ["#42"]),
        ("Acme Inc.", "at ACME INC today", ["ACME INC"]),
        ("(*)", "a (*) b", ["(*)"]),
        ("🦄", "a🦄", ["🦄"]),
        ("will", "my will", ["will"]),
        ("cat", "cats, category, bobcat92", []),
        ("a b c d e f g h i j", "a b c d e f g h i x", []),
        ("a b c d e f g h i j", "A b c d e\nf g h i j!", ["A b c d e\nf g h i j"]),
        (" ", "a b", []),
    ],
)
def test_an_always_hidden_term_matches_only_whole(term, text, expected):
    assert found(term, text, "TEXT") == expected


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(min_size=1).map(str.strip).filter(bool))
def test_any_string_can_be_hidden(term):
    assert any(term in each for each in found(term, f"before {term} after", "TEXT"))


def test_a_large_lexicon_costs_in_proportion_to_its_size():
    syllables = ["ka", "ri", "mo", "len", "tu", "sha", "vin", "do", "pe", "zor", "al"]
    words = ["".join(each).title() for each in islice(product(syllables, repeat=4), 10_001)]

    def use(size):
        lexicon = Lexicon({f"{words[i]} {words[i + 1]}": "PERSON" for i in range(size)})
        assert list(lexicon.find(f"Ask {words[size]}"))

    assert processor_seconds(lambda: use(10_000)) < 50 * processor_seconds(lambda: use(1_000))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Мою сестру зовут Ольга Белова.", ["Ольга Белова"]),
        ("Ayer comí con Lucía y con José Luis.", ["Lucía", "José Luis"]),
        ("Lucía es mi hermana.", ["Lucía"]),
        ("mi perro se llama canelo", ["canelo"]),
        ("Meine Schwester Anke mag das Essen nicht.", ["Anke"]),
        ("Mein Hund heißt Bello und ist alt.", ["Bello"]),
        ("Ich trinke gern Kaffee und esse ein Brot.", []),
        ("Me gusta el café. Prefiero caminar.", []),
        ("NO ME GUSTA EL CAFÉ", []),
        ("我的同事叫王小明。", ["王小明"]),
        ("昨日、田中さんに会った。", ["田中"]),
        ("제 이름은 김민준입니다.", ["김민준"]),
        ("", []),
    ],
)
def test_names_are_guessed_in_other_languages(text, names):
    assert capitalised_names(text) == dict.fromkeys(names, "PERSON")
