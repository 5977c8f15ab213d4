"""The `curves` section and the vocabulary's numbers, in Libraries that are made from dicts."""

import pickle

import pytest

import mindstack as ms

URGE = ms.Curve("logistic", steepness=2)
EAT = {"considerations": [{"input": "hunger / meals", "bookends": [0, 100], "curve": "urge"}]}
VOCABULARY = {"constants": {"meals": 3}, "world_values": ["hour"], "relations": ["opinion"], "blackboard": ["food"]}


@pytest.fixture
def library():
    return ms.Library(
        {
            "vocabulary": VOCABULARY,
            "curves": {"urge": URGE},
            "brains": {"eater": {"behaviours": {"eat": EAT}}},
            "archetypes": {"eater": {"ai_type": "eater", "values": {"hunger": 90}}},
        }
    )


def score(library):
    return ms.World(library).spawn("eater").explain()[0].score


def test_a_curve_can_be_named_and_read_back(library):
    assert library.names("curves") == ["urge"]
    assert score(library) == URGE(0.3) == ms.Curve(library.definition("curves", "urge"))(0.3)
    assert [library.definition("vocabulary", name) for name in library.names("vocabulary")] == [VOCABULARY]


@pytest.mark.parametrize(
    ("overrides", "curve"),
    [
        ({"curves.urge.steepness": 1}, ms.Curve("logistic", steepness=1)),
        ({"curves.urge": ms.Curve("logistic")}, ms.Curve("logistic")),
        ({"curves": {"urge": ms.Curve(slope=0.5)}}, ms.Curve(slope=0.5)),
        ({"brains.eater.behaviours.eat.considerations.0.curve": ms.Curve(slope=2)}, ms.Curve(slope=2)),
    ],
)
def test_a_variant_changes_a_named_curve_and_survives_pickling(library, overrides, curve):
    variant = library.variant(overrides)
    assert score(variant) == score(pickle.loads(pickle.dumps(variant))) == pytest.approx(curve(0.3))
    assert score(library) == URGE(0.3) != curve(0.3)


def test_a_pickled_library_keeps_its_vocabulary(library):
    world = ms.World(pickle.loads(pickle.dumps(library)))
    assert (world.world_values, world.relation_names, world.blackboard_names) == ({"hour": 0}, ["opinion"], ["food"])


def test_a_missing_curve_is_placed_by_its_keys(library):
    with pytest.raises(ms.DefinitionError, match="did you mean 'urge'"):
        library.variant({"curves.urg.steepness": 1})
    library.remove("curves", "urge")
    with pytest.raises(ms.DefinitionError, match="there is no curve 'urge'") as refusal:
        ms.World(library)
    assert refusal.value.__notes__[0].endswith("is brains.eater.behaviours.eat.considerations.0.curve")
