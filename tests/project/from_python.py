"""from_python.py API LIBRARY ASSETS: drives the shared library through ctypes, knowing only what the JSON says."""

import ctypes
import json
import sys

api_path, library_path, assets = sys.argv[1:]
with open(api_path, encoding="utf-8") as file:
    api = json.load(file)
library = ctypes.CDLL(library_path)


def raylib_struct(*fields):
    return type("Struct", (ctypes.Structure,), {"_fields_": list(fields)})


# What a binding has from C and from raylib.
types = {
    "void": None, "bool": ctypes.c_bool, "int": ctypes.c_int, "unsigned int": ctypes.c_uint, "float": ctypes.c_float,
    "double": ctypes.c_double, "size_t": ctypes.c_size_t, "uint32_t": ctypes.c_uint32, "uint64_t": ctypes.c_uint64,
    "char *": ctypes.c_char_p,
    "Texture2D": raylib_struct(("id", ctypes.c_uint), *((name, ctypes.c_int) for name in ("width", "height", "mipmaps", "format"))),
    "Color": raylib_struct(*((name, ctypes.c_ubyte) for name in "rgba")),
}
entries = {entry["name"]: (section, entry) for section in api for entry in api[section]}
constants = {value["name"]: value["value"] for entry in api["enums"] for value in entry["values"]}


def type_of(name):
    name = name.replace("const ", "")
    if name in types:
        return types[name]
    if name.endswith("*"):
        return ctypes.c_void_p
    section, entry = entries[name]
    if section == "structs":
        types[name] = raylib_struct(*((field["name"], type_of(field["type"])) for field in entry["fields"]))
    elif section == "callbacks":
        types[name] = ctypes.CFUNCTYPE(type_of(entry["returnType"]), *(type_of(p["type"]) for p in entry["params"]))
    else:
        types[name] = ctypes.c_int if section == "enums" else type_of(entry["type"])
    return types[name]


class Lantern:
    def __getattr__(self, name):
        _, entry = entries["lt_" + name]
        function = getattr(library, entry["name"])
        function.restype = type_of(entry["returnType"])
        function.argtypes = [type_of(parameter["type"]) for parameter in entry["params"]]
        return function


lt = Lantern()
for entry in api["functions"] + api["variables"]:
    ctypes.c_char.in_dll(library, entry["name"])
assert lt.version().decode() == entries["LT_VERSION"][1]["value"]

reports, seen = [], []


@type_of("LtStoreDescReportCallback")
def report(address, _user):
    reports.append(type_of("LtReport").from_address(address).status)


@type_of("LtSceneDefDrawCallback")
def draw(address):
    scene = type_of("LtScene").from_address(address)
    texture = lt.load_texture(scene.assets, b"amber.png")
    assert lt.texture(scene.assets, lt.texture_id(lt.game_store(scene.game), b"amber.png")).id == texture.id
    lt.load_data(scene.assets, b"absent.txt")
    seen.append((lt.load_data(scene.assets, b"greeting.txt").text.decode(), texture.width))
    lt.game_quit(scene.game)


scene_def = type_of("LtSceneDef")(name=b"only", draw=draw)
desc = type_of("LtGameDesc")(width=64, height=64, root=assets.encode(), first_scene=ctypes.addressof(scene_def))
desc.store.report = report
assert lt.run(ctypes.addressof(desc)) == 0
assert reports == [constants["LT_NOT_FOUND"]], reports
print(*seen[0])
