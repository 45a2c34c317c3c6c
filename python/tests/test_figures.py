"""Plain arrays, keywords, files and HTML."""

import json
import subprocess
import sys
from html.parser import HTMLParser
from importlib import metadata, resources
from pathlib import Path

import numpy as np
import pytest
from models import SIGHT, SWITCH

import freewheel

FIGURE_NAMES = list(json.loads(resources.files("freewheel._generated").joinpath("figures.json").read_bytes()))


def parse_tags(figure):
    tags = {}

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags[tag] = dict(attrs)

    Parser().feed(figure._repr_html_())
    return tags


def test_array_nesting_variants_produce_equal_models(run_engine):
    likelihood = [[0.9, 0.2], [0.1, 0.8]]
    expected = {"A": [likelihood], "B": [SWITCH.tolist()], "C": [[0, 3]], "D": [[1, 0]], "depth": 2}
    for figure in (
        freewheel.show(SIGHT, SWITCH, [0, 3], np.array([1, 0]), depth=2),
        freewheel.show(likelihood, SWITCH.tolist(), (0, 3), [1, 0], depth=2),
        freewheel.show(list(SIGHT), [SWITCH.tolist()], [[0, 3]], [[1, 0]], depth=2),
        freewheel.show(A=[SIGHT], B=(SWITCH,), C=[np.array([0.0, 3.0])], D=[1, 0], policy_len=np.int64(2)),
        freewheel.show(expected),
    ):
        assert figure.model == expected
    assert run_engine(figure)[1]["states"].tolist() == [1]


def test_nested_lists_are_resolved_by_the_expected_axes():
    likelihood, table = np.full((3, 2, 2), 1 / 3).tolist(), [[0, 1, 2], [3, 4, 5]]
    model = freewheel.show(likelihood, [SWITCH, SWITCH], table, pA=likelihood, env={"A": likelihood[::-1]}).model
    assert (model["A"], model["pA"], model["C"]) == ([likelihood], [likelihood], [table])
    model = freewheel.show([SIGHT.tolist()] * 2, [SWITCH, SWITCH], [[0, 1], [2, 3]], A_dependencies=[[0], [1]]).model
    assert (len(model["A"]), model["C"]) == (2, [[0, 1], [2, 3]])


def test_a_notes_string_is_wrapped_in_a_list():
    assert freewheel.show(SIGHT, SWITCH, notes="hello").notes == ["hello"]
    assert freewheel.show({"A": SIGHT, "B": SWITCH, "notes": "first"}, notes=["second"]).notes == ["first", "second"]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"pE": np.ones(2)}, "'pE'"),
        ({"fr_pA": 0.9}, "'fr_pA'"),
        ({"use_inductive": True}, "use_inductive=True without H"),
        ({"trial_lenght": 3}, "Did you mean 'trial_length'"),
        ({"src": "other.json"}, "'src'"),
        ({"gamma": 1, "precision": 2}, "both 'gamma' and 'precision'"),
        ({"A": SIGHT}, "A both"),
        ({"env_params": {}}, "env_params without env"),
        ({"env": {"C": [0, 1]}}, "env does not support 'C'"),
        ({"log": {"outcomes": [[0]], "action": []}}, "log does not support 'action'"),
        ({"C": "high"}, "C has type str"),
    ],
)
def test_show_rejects_an_unsupported_keyword(keywords, message):
    with pytest.raises(TypeError, match=message):
        freewheel.show(SIGHT, SWITCH, **keywords)


def test_show_rejects_an_unknown_key_or_batch_index():
    with pytest.raises(TypeError, match="'pE'"):
        freewheel.show({"A": SIGHT, "B": SWITCH, "pE": [1, 1]})
    with pytest.raises(ValueError, match="batch is 1"):
        freewheel.show(SIGHT, SWITCH, batch=1)


@pytest.mark.parametrize("name", [name for name in FIGURE_NAMES if name != "model"])
def test_every_factory_validates_its_keywords(name):
    factory = getattr(freewheel, name.replace("-", "_"))
    assert factory(caption="x", class_="wide", data_test=1).attributes == {
        "caption": "x",
        "class": "wide",
        "data-test": "1",
    }
    with pytest.raises(TypeError, match=rf"{name}\(\) does not support 'horizn'"):
        factory(horizn=5)


def test_figure_rejects_an_unknown_name():
    with pytest.raises(ValueError, match="unknown figure 'cra'"):
        freewheel.figure("cra")


def test_labels_are_escaped():
    name = "</script><img src=x> \"'&amp; $x$ ü"
    tags = parse_tags(freewheel.show(SIGHT, SWITCH, labels={"senses": [{"name": name}]}, seed=3))
    assert set(tags) == {"div", "freewheel-model", "script"}
    assert tags["script"] == {}
    assert tags["freewheel-model"]["seed"] == "3"
    assert json.loads(tags["freewheel-model"]["model"])["labels"]["senses"][0]["name"] == name


def test_save_selects_the_format_by_extension(tmp_path):
    figure = freewheel.show(SIGHT, SWITCH)
    assert json.loads(figure.save(tmp_path / "model.json").read_text()) == figure.model
    assert figure._repr_html_() in figure.save(str(tmp_path / "model.HTML")).read_text(encoding="utf-8")
    with pytest.raises(ValueError, match=r"\.html, \.htm, \.json"):
        figure.save(tmp_path / "model.png")


def test_an_invalid_array_error_includes_its_path():
    with pytest.raises(ValueError, match=r"C\[0\] must hold finite numbers, but \[1\] is -inf"):
        freewheel.show(SIGHT, SWITCH, [0, -np.inf])
    with pytest.raises(ValueError, match=r"A\[0\] must be an array of numbers"):
        freewheel.show([[[1, 0], [0]]], SWITCH)
    with pytest.raises(TypeError, match="A and B"):
        freewheel.show(SIGHT)


def test_keywords_become_attributes():
    attributes = parse_tags(freewheel.car(engine_limit=0.03, hurry=False))["freewheel-car"]
    assert attributes == {"engine-limit": "0.03", "hurry": "false"}
    assert freewheel.car(engineLimit=0.03).attributes == {"engine-limit": "0.03"}
    assert freewheel.bandit(counts=np.array([[1, 2], [3, 4]])).attributes == {"counts": "1 2;3 4"}
    for rows in (["SF", "HG"], np.asarray(["SF", "HG"], dtype="c")):
        assert freewheel.grid(map=rows).attributes == {"map": "SF/HG"}


@pytest.mark.parametrize(
    ("create_figure", "field"),
    [
        (lambda: freewheel.show(SIGHT.T, SWITCH), r"A[0]"),
        (lambda: freewheel.show(SIGHT, SWITCH, depth=0), "depth"),
        (lambda: freewheel.show(SIGHT, SWITCH, env={"D": [0.5, 0.6]}), "world.D[0]"),
        (lambda: freewheel.show(SIGHT, SWITCH, log={"outcomes": [[2]]}), "log.outcomes[0][0]"),
        (lambda: freewheel.show(SIGHT, SWITCH, parameters={"win": 3}), "parameters"),
        (lambda: freewheel.show(SIGHT, SWITCH, A_dependencies=[0]), "A_dependencies[0]"),
        (lambda: freewheel.show({"A": SIGHT, "B": SWITCH, "dept": 2}), "dept"),
        (lambda: freewheel.show({"A": SIGHT}), "B"),
        (lambda: freewheel.show(SIGHT, [None]), "B[0]"),
        (lambda: freewheel.show('{"A": [}'), "model"),
        (lambda: freewheel.car(engine_limit=3), "engine_limit"),
        (lambda: freewheel.car(theme="blue"), "theme"),
        (lambda: freewheel.car(panels=["scene", "sceen"]), "panels"),
        (lambda: freewheel.grid(map="S.?G"), "map"),
        (lambda: freewheel.car(messages={"car.titel": "x"}), "messages"),
        (lambda: freewheel.car(messages={"car.title": 3}), "messages"),
    ],
)
def test_a_figure_is_validated_when_it_is_created(create_figure, field):
    with pytest.raises(ValueError) as raised:
        create_figure()
    assert raised.value.field == field


def test_messages_and_language_travel_as_text(tmp_path):
    messages = {"car.title": "</script><b>Wagen & „Hügel“</b>"}
    path = tmp_path / "de.json"
    path.write_text(json.dumps(messages, ensure_ascii=False), encoding="utf-8-sig")
    for source in (messages, path, str(path), json.dumps(messages)):
        figure = freewheel.car(messages=source, lang="de")
        tags = parse_tags(figure)
        assert set(tags) == {"div", "freewheel-car", "script"}
        assert (json.loads(tags["freewheel-car"]["messages"]), tags["freewheel-car"]["lang"]) == (messages, "de")
    assert '<html lang="de">' in figure.to_html()
    assert json.loads(freewheel.show(SIGHT, SWITCH, messages=path).attributes["messages"]) == messages


def test_version_matches_the_npm_package():
    package = json.loads((Path(__file__).parents[2] / "package.json").read_text(encoding="utf-8"))
    assert metadata.version("freewheel") == package["version"]


def test_import_needs_neither_pymdp_nor_jax():
    code = "import sys, freewheel; assert not {'pymdp', 'jax', 'IPython'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
