import networkx as nx
import pytmx
from helpers import build
from PIL import Image

from game import Thing, save


def test_pytmx_loads_the_map_and_its_tiles_hold_the_same_route():
    maze = build("9x6-kruskal-3-keys2")
    maze.things = [*maze.things, Thing("coin", (1, 1), properties={"worth": 5})]
    save(maze, "level.tmx", maze.solve())
    level = pytmx.TiledMap("level.tmx")
    assert Image.open(level.tilesets[0].source).size == (32, 16)
    floor = nx.grid_2d_graph(level.width, level.height)
    floor.remove_nodes_from([t for t in list(floor) if level.get_tile_properties(*t, 0)["solid"]])
    tiles = {
        (each.type, each.properties.get("color")): (each.x // 16, each.y // 16)
        for each in level.objects
    }
    route = nx.shortest_path(floor, tiles["start", None], tiles["goal", None])
    assert [(x // 2, y // 2) for x, y in route[::2]] == maze.solve()
    assert tiles["door", "red"] in route and tiles["key", "blue"] in floor
    assert level.get_object_by_name("coin").properties["worth"] == 5
