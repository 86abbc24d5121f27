#!/usr/bin/env python3
"""Describes the public API as JSON, in the layout of raylib's own raylib_api.json, plus "variables".

    api.py FOLDERS            rewrites api/lantern_api.json
    api.py FOLDERS --check    fails if that file does not match the headers

FOLDERS are raylib's include folders, joined by colons.
clang parses the headers. A declaration's description is the comment after it on its line, or else the one above it.
"""

import difflib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "api" / "lantern_api.json"
HEADERS = sorted((ROOT / "include" / "lantern").glob("*.h"))
SECTIONS = ("defines", "structs", "aliases", "enums", "callbacks", "variables", "functions")

# Macros that serve the C compiler, and mean nothing to a binding.
FOR_C_ONLY = {"LT_API", "LT_VISIBLE", "LT_THREAD_LOCAL"}


class Source:
    """The headers as one text, each after those that it includes, so that every declaration has one offset."""

    def __init__(self):
        self.text = ""
        self.starts = []
        for header in HEADERS:
            self.add(header)

    def add(self, header):
        if any(name == header.name for _, name in self.starts):
            return
        text = header.read_text(encoding="ascii")
        own_include = re.compile(r'^#include "(.*)"$', re.MULTILINE)
        for name in own_include.findall(text):
            self.add(header.with_name(name))
        self.starts.append((len(self.text), header.name))
        self.text += own_include.sub("", text)

    def header_at(self, offset):
        return max(start for start in self.starts if start[0] <= offset)[1]

    def comment(self, start, end):
        after = re.match(r"[^\n/]*/\*(.*?)\*/", self.text[end:], re.DOTALL)
        # One comment may stand above several declarations in a row.
        line = self.text.rfind("\n", 0, start)
        above = re.search(r"\n *?/\*((?:(?!\*/).)*)\*/((?:\nLT_API[^;]*;[^\n]*)*)$", self.text[max(line - 3000, 0) : line],
                          re.DOTALL)
        found = after or above
        return re.sub(r"\s*\n\s*\*?\s*", " ", found.group(1)).strip() if found else ""


def offset_of(location):
    return location.get("expansionLoc", location)["offset"]


def spell(type_name):
    return re.sub(r"\b(struct|enum) ", "", type_name).replace("_Bool", "bool")


class Describer:
    def __init__(self, source):
        self.source = source
        self.api = {section: [] for section in SECTIONS}

    def description(self, node):
        return self.source.comment(offset_of(node["range"]["begin"]), offset_of(node["loc"]) if "inner" in node and
                                   node["kind"] in ("RecordDecl", "EnumDecl") else offset_of(node["range"]["end"]))

    def add(self, section, node, **more):
        header = self.source.header_at(offset_of(node["range"]["begin"]))
        self.api[section].append({"name": node["name"], "header": header, "description": self.description(node), **more})

    def typed(self, node, callback_name):
        """The type of a field or a parameter. A pointer to a function becomes a callback with a name of its own."""
        type_name = spell(node["type"]["qualType"])
        if "(*)" not in type_name:
            return type_name
        text = self.source.text[offset_of(node["range"]["begin"]) : offset_of(node["range"]["end"])]
        parameters = [re.fullmatch(r"\s*(.*?) ?(\w+)\s*", part) for part in text.partition(")(")[2].split(",")]
        self.add("callbacks", {**node, "name": callback_name}, returnType=type_name.partition("(")[0].strip(),
                 params=[{"type": match.group(1), "name": match.group(2)} for match in parameters])
        return callback_name

    def members(self, node, kind):
        owner = re.sub(r"(?:^|_)([a-z])", lambda match: match.group(1).upper(), node["name"])
        for member in node.get("inner", []):
            if member["kind"] == kind:
                callback_name = owner + member["name"].title().replace("_", "") + "Callback"
                yield member, {"type": self.typed(member, callback_name), "name": member["name"]}

    def visit_struct(self, node):
        if node.get("completeDefinition"):
            fields = [{**field, "description": self.description(member)} for member, field in self.members(node, "FieldDecl")]
            self.api["structs"] = [known for known in self.api["structs"] if known["name"] != node["name"]]
            self.add("structs", node, fields=fields)
        elif not any(known["name"] == node["name"] for known in self.api["structs"]):
            self.add("structs", node, opaque=True, fields=[])

    def visit_enum(self, node):
        values, value = [], -1
        for constant in node["inner"]:
            if constant["kind"] != "EnumConstantDecl":
                continue
            given = [inner["value"] for inner in constant.get("inner", []) if inner["kind"] == "ConstantExpr"]
            value = int(given[0]) if given else value + 1
            values.append({"name": constant["name"], "value": value, "description": self.description(constant)})
            if "name" not in node:
                self.add("defines", constant, type="INT", value=value)
        if "name" in node:
            self.add("enums", node, values=values)

    def visit_typedef(self, node):
        type_name = spell(node["type"]["qualType"])
        if type_name != node["name"]:
            self.add("aliases", node, type=type_name)

    def visit_function(self, node):
        if node.get("storageClass") == "static":
            return
        parameters = [parameter for _, parameter in self.members(node, "ParmVarDecl")]
        if node.get("variadic"):
            parameters.append({"type": "...", "name": "args"})
        self.add("functions", node, returnType=spell(node["type"]["qualType"].partition("(")[0].strip()), params=parameters)

    def visit_variable(self, node):
        self.add("variables", node, type=spell(node["type"]["qualType"]))

    def visit_defines(self):
        for match in re.finditer(r"^#define (LT_\w+) +(.*?)(?: */\*.*)?$", self.source.text, re.MULTILINE):
            name, text = match.group(1), match.group(2).strip("()")
            if name in FOR_C_ONLY:
                continue
            if re.fullmatch(r"-?\d+", text):
                kind, value = "INT", int(text)
            elif re.fullmatch(r"-?\d+\.\d+[fF]", text):
                kind, value = "FLOAT", float(text[:-1])
            elif text.startswith('"'):
                kind, value = "STRING", json.loads(text)
            else:
                kind, value = "UNKNOWN", text
            place = {"begin": {"offset": match.start()}, "end": {"offset": match.end(2)}}
            self.add("defines", {"name": name, "kind": "Macro", "range": place}, type=kind, value=value)


def parse(source, raylib_folders):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "lantern.c"
        file.write_text(source.text)
        command = ["clang", "-std=c11", "-fsyntax-only", "-Xclang", "-ast-dump=json", str(file)]
        command += [f"-isystem{folder}" for folder in raylib_folders.split(":") if folder]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["inner"]


def describe(raylib_folders):
    source = Source()
    describer = Describer(source)
    visitors = {"RecordDecl": describer.visit_struct, "EnumDecl": describer.visit_enum,
                "TypedefDecl": describer.visit_typedef, "FunctionDecl": describer.visit_function,
                "VarDecl": describer.visit_variable}
    for node in parse(source, raylib_folders):
        name = node.get("name") or (node["inner"][0].get("name", "") if node.get("inner") else "")
        if node["kind"] in visitors and re.match("lt_|Lt|LT_", name):
            visitors[node["kind"]](node)
    describer.visit_defines()

    # An entry to a line keeps the file short, and its changes easy to read.
    sections = (f'  "{name}": [\n' + ",\n".join("    " + json.dumps(entry) for entry in entries) + "\n  ]"
                for name, entries in describer.api.items())
    return "{\n" + ",\n".join(sections) + "\n}\n"


def main(raylib_folders, flag=None):
    text = describe(raylib_folders)
    if flag != "--check":
        OUTPUT.write_text(text)
    elif OUTPUT.read_text() != text:
        sys.stdout.writelines(difflib.unified_diff(OUTPUT.read_text().splitlines(True), text.splitlines(True), n=0))
        sys.exit(f"{OUTPUT.name} does not match the headers. To rewrite it, build the target `api`.")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
