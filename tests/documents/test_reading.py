import logging
import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from inglenook import InputError
from inglenook.documents.reading import read_passages
from tests.documents.samples import BOILER, pdf, written
from tests.support import texts


def read(name, content):
    return read_passages(Path(name), content.encode() if isinstance(content, str) else content)


def test_markdown_is_cut_at_its_headings():
    first, second = read("a.md", BOILER)
    assert (first.heading, second.heading) == ("Boiler", "Boiler › Faults › Low pressure")
    assert first.text.endswith("by Müller & Söhne.")
    assert second.text.splitlines()[1:] == [
        "1. Turn the boiler off.",
        "2. Open the valve — slowly.",
        "code | meaning",
        "code: F22 | meaning: too little water",
        "# not a heading",
        "reset --now",
    ]


def test_front_matter_is_no_heading_and_a_bare_heading_is_kept():
    passages = read("a.md", "---\ntitle: Jobs\n---\n# Call the roofer\n# Shop\nMilk")
    assert [each[:2] for each in passages] == [
        ("title: Jobs", None),
        ("Call the roofer", "Call the roofer"),
        ("Milk", "Shop"),
    ]


@pytest.mark.parametrize("words", ["a <select>", "the <title>", "a <script>", "List<String>"])
def test_what_only_looks_like_a_tag_in_markdown_is_text(words):
    note = f"Use {words} here.<br>Or <b>not</b>.<!-- aside -->\n\nThe port is 8123."
    assert texts(read("a.md", note)) == [f"Use {words} here.\nOr not.\nThe port is 8123."]


def test_a_hidden_element_that_needs_no_end_tag_hides_only_itself():
    page = """<title>Flapjacks</title><p>Bake.<p hidden>No <b>1</b><p style="display:none">No</p>
        <ul><li hidden>No<li>Oats</ul><table><tr hidden><td>No<td>No<tr><td hidden>No<td>Butter"""
    assert read("a.html", page) == [("Bake.\n- Oats\nButter", "Flapjacks", None)]


def test_each_cell_of_a_table_has_its_header():
    page = """<table><tr><th></th><th>Price</th><th>Stock</th></tr>
        <tr><td><p>Hinge</p></td><td></td><td><p>9</p></td></tr><tr><td colspan=3>More soon</table>
        <table><tr><td>a<td>b<td>c</table>"""
    [passage] = read("a.html", page)
    assert passage.text.splitlines()[1:] == ["Hinge | Stock: 9", "More soon", "a | b | c"]


def test_a_cell_that_spans_rows_is_in_each_of_them():
    page = "<table><tr><th>Day<th>Hall<th>Act<tr><td>1<td rowspan=2>East<td>a<tr><td>2<td>b<tr>"
    [passage] = read("a.html", f"{page}<td>3<td>West<td>c")
    rows = ["Day: 2 | Hall: East | Act: b", "Day: 3 | Hall: West | Act: c"]
    assert passage.text.splitlines()[2:] == rows


def test_raised_and_struck_figures_do_not_run_into_others():
    page = "<p>10<sup>3</sup> on the 1<sup>st</sup>, for <del>£9</del>£7"
    assert texts(read("a.html", page)) == ["10^3 on the 1st, for ~~£9~~£7"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Аренда стоит сорок тысяч.", "cp1251"),
        ("每月房租是九千元，押金两个月。", "gbk"),
        ("家賃は月額九万円です。", "shift_jis"),
    ],
)
def test_text_in_another_encoding_is_refused_and_not_garbled(text, encoding):
    assert texts(read("a.txt", text)) == [text]
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read("a.txt", text.encode(encoding))


def test_a_hyphen_at_the_end_of_a_pdfs_line_stays_only_in_a_compound():
    [passage] = read("a.pdf", pdf("A well-\nkept flat with an inven-\ntory and a car-\npet."))
    assert passage.text == "A well-kept flat with an inventory and a carpet."


def test_html_gives_only_what_a_reader_sees(tmp_path, server):
    secret = written(tmp_path, {"secret": "outside"}) / "secret"
    page = f"""<!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]><title>Tab</title>
        <style>p {{}}</style><script src="{server.url}">var a = "<p>code</p>"</script>
        <nav><a>Home</a></nav><div hidden><div>a</div>b</div><h2>Fish &amp; <i>chips</i></h2>
        <p>Open   on <b>Fri</b>days.<br>Cash only. &x;<img src="{server.url}"><!-- no --><p>Ring."""
    assert read("a.html", page)[-1][:2] == (
        "Open on Fridays.\nCash only. &x;\nRing.",
        "Fish & chips",
    )
    assert not {"outside", "code", "Home", "b"} & {*str(read("a.html", page)).split()}
    assert server.bodies == []


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-8", "utf-16"])
def test_html_is_read_as_declared_unless_it_was_saved_again(encoding):
    [passage] = read("a.html", '<meta charset="Shift_JIS"><p>東京の天気</p>'.encode(encoding))
    assert passage.text == "東京の天気"


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_ordinary_encoding_and_line_ending_reads_alike(name, encoding):
    for ending in ("\r\n", "\r"):
        assert read(name, BOILER.replace("\n", ending).encode(encoding)) == read(name, BOILER)


def test_long_text_is_cut_between_sentences_and_none_is_lost():
    text = " ".join(f"This is sentence {number}." for number in range(300))
    pieces = texts(read("a.txt", text))
    assert " ".join(pieces) == text
    assert all(len(each) <= 900 and each.endswith(".") for each in pieces)


@pytest.mark.parametrize("password", [None, ""])
def test_a_pdf_is_read_by_page(password):
    passages = read("a.pdf", pdf("The rent is due month-\nly.", "", "No pets.", password=password))
    assert passages == [("The rent is due monthly.", None, 1), ("No pets.", None, 3)]


def test_a_damaged_pdf_is_never_quoted_in_an_error_or_a_log(caplog):
    whole, lots = pdf("Canary one.", "Canary two."), Random(0)
    with caplog.at_level(logging.DEBUG):
        for _ in range(60):
            at = lots.randrange(len(whole))
            with suppress(InputError):
                read("a.pdf", whole[:at] + b" canary " + whole[at + 4 :])
    assert caplog.records == []


def test_each_unreadable_file_is_named_with_its_cause_and_the_rest_are_added(quick_memory, folder):
    causes = {
        "binary.txt": (bytes(range(256)) * 4, "binary"),
        "bomb.pdf": (pdf(" " * 11_000_000), "too large"),
        "cut.pdf": (pdf("Some text.")[:300], "damaged"),
        "empty.md": ("", "no text"),
        "false.pdf": ("Hello", "not a PDF"),
        "huge.md": ("a" * 2_000_001, "limit of 2 MB"),
        "locked.pdf": (pdf("Some text.", password="secret"), "password"),
        "scan.pdf": (pdf(""), "no text"),
    }
    others = {"good.TXT": "Fine.", "photo.jpg": "x", ".hidden/a.txt": "Hidden.", "../b.txt": "Out."}
    written(folder, {name: content for name, (content, _) in causes.items()} | others)
    (folder / "link.txt").symlink_to(folder.parent / "b.txt")
    (folder / "loop").symlink_to(folder.parent)
    os.mkfifo(folder / "pipe.txt")
    expected = {name: cause for name, (_, cause) in causes.items()} | {
        "link.txt": "link",
        "pipe.txt": "not an ordinary file",
        "absent.txt": "No such file",
        "memory.db": "not named as",
    }
    for _ in range(2):
        given = [folder, folder / "absent.txt", quick_memory._vault.folder / "memory.db"]
        report = quick_memory.add_documents(given)
        failed = {Path(each.file).name: each.cause for each in report.failed}
        assert failed.keys() == expected.keys()
        assert [name for name, cause in expected.items() if cause not in failed[name]] == []
    assert [Path(each).name for each in report.ignored] == ["loop", "photo.jpg"]
    assert texts(quick_memory.records()) == ["Fine."]


def test_deep_markup_is_read(quick_memory, folder):
    written(folder, {"a.html": "<div><ul>" * 5000 + "Deep.", "b.md": "> " * 10 + "Quoted."})
    assert quick_memory.add_documents(folder).added == 2


@pytest.mark.parametrize("paths", [None, "", 3, [b"a"]])
def test_what_is_no_path_is_refused(quick_memory, paths):
    with pytest.raises(InputError, match="path"):
        quick_memory.add_documents(paths)
