"""The store of objects, whose copies share what they can."""

import random

from placecheck.kube.objects import Key, Objects, key_of


def test_copies_behave_as_stores_of_their_own():
    draw = random.Random(0)
    stores = [(Objects(), {})]

    def is_odd(obj):
        return obj["spec"] % 2

    for _ in range(1500):
        (store, plain), (other, its) = draw.choice(stores[-4:]), draw.choice(stores)
        key, what = Key(draw.choice("AB"), "", draw.choice("abcd")), draw.random()
        if what < 0.6:
            plain[key] = {"kind": key.kind, "metadata": {"name": key.name}, "spec": draw.randrange(4)}
            store.put(plain[key])
        elif what < 0.85:
            plain.pop(key, None)
            store.remove(key)
        else:
            stores.append((store.copy(), dict(plain)))
        for objects, wanted in ((store, plain), (other, its)):
            of_kind = [obj for obj in wanted.values() if obj["kind"] == key.kind]
            assert objects.of(key.kind) == of_kind
            assert objects.where(key.kind, is_odd) == list(filter(is_odd, of_kind))
        assert not store.shares(key.kind, other) or store.of(key.kind) == other.of(key.kind)
        changed, gone = store.changes_since(other)
        assert {key_of(obj): obj for obj in changed} == {key: obj for key, obj in plain.items() if its.get(key) != obj}
        assert set(gone) == its.keys() - plain.keys()
