"""python -m tests.support.rigs.scripted solanum|unrealircd|ircu PORT [OPTIONS AS JSON]"""

import asyncio
import json
import sys

from tests.support.rigs.scripted.limits import KINDS
from tests.support.rigs.scripted.server import Server


async def main(kind, port, options="{}"):
    server = Server(KINDS[kind](**json.loads(options)))
    listener = await asyncio.start_server(server.serve, "127.0.0.1", int(port))
    await listener.serve_forever()


asyncio.run(main(*sys.argv[1:]))
