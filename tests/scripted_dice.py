"""Scripted dice."""

import random


class ScriptedDice(random.Random):
    """Returns the scripted `faces` in order, then `rest`. Fails when they run out if `rest` is None."""

    def __init__(self, faces="", default_face=None):
        super().__init__()
        self.default_face = default_face
        self.roll_count = 0
        self.load_faces(faces)

    def load_faces(self, faces):
        self.faces = [int(face) for face in faces.split()]

    def randint(self, low, high):
        face = self.faces.pop(0) if self.faces else self.default_face
        assert face is not None, "rolled more dice than the test scripted"
        assert low == 1 <= face <= high
        self.roll_count += 1
        return face


def build_pool_faces(*pools):
    """Return the faces for consecutive `pools`, each given as `(hits, size)`."""
    return " ".join("5 " * hits + "3 " * (size - hits) for hits, size in pools)


def parse_faces(text):
    return tuple(int(face) for face in text.split())
