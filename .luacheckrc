std = "luajit"
max_line_length = 120
files["samples/games/love"] = { std = "+love" }
