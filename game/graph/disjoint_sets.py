"""Union-find."""


class DisjointSets:
    """The numbers 0 to n-1 in pieces that can be joined. Each call takes nearly constant time."""

    def __init__(self, n: int) -> None:
        self._parent = list(range(n))
        self._size = [1] * n
        self.pieces = n

    def find(self, item: int) -> int:
        """The member that stands for the item's piece."""
        parent = self._parent
        while parent[item] != item:
            parent[item] = parent[parent[item]]
            item = parent[item]
        return item

    def join(self, a: int, b: int) -> bool:
        """Join the pieces of a and b; False if they were one. The larger keeps its name."""
        a, b = self.find(a), self.find(b)
        if a == b:
            return False
        if self._size[a] < self._size[b]:
            a, b = b, a
        self._parent[b] = a
        self._size[a] += self._size[b]
        self.pieces -= 1
        return True
