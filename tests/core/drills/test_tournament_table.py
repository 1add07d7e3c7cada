import pytest

from core.drills.from_seed import deal
from core.drills.scenario import Level


@pytest.mark.parametrize(
    ("topic", "seed", "shown"),
    [
        ("m-ratio", 1016, "**4.95**: the red zone"),
        ("m-ratio", 1021, "**20.05**: the green zone"),
        ("tournament-stage", 1416, "M is 9.98: the orange zone"),
    ],
)
def test_m_is_never_rounded_into_another_zone(topic, seed, shown):
    assert shown in " ".join(deal(topic, Level.INTERMEDIATE, seed).working)
