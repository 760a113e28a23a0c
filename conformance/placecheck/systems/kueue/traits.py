from placecheck.model.protocols import Trait

KUEUE_TRAITS: dict[str, Trait] = {}
