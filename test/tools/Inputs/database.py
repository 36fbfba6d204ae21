"""database.py FOLDER FILE COMMAND...: writes a compilation database with one entry."""
import json
import os
import sys

folder, file, *command = sys.argv[1:]
entry = {"directory": os.path.abspath(folder), "file": file, "arguments": [*command, "-c", file]}
with open(os.path.join(folder, "compile_commands.json"), "w") as database:
    json.dump([entry], database)
