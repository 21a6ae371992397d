"""A seat in the browser. docs/browser.md has the player's part, the owner's and the limits.

    server     aiohttp on a thread of its own: files, cookies, sockets and their limits
    browsers   on the worker: sends each page what has changed, and takes its taps
    visitors   whose page each is; as a way to reach them, and to hold their seat
    stages     what a page shows beyond a table's present state: its story and its last result
    scene      all that one page shows, as data
    moves      what it may do, which is all that the server accepts from it
    words      its own words
    static/    the page, which draws a scene and knows no rules

Only `server` needs the `web` extra.
"""
