// A one-move game, in memory. It checks no credentials and saves nothing.
const { Server } = require("boardgame.io/server");

const game = {
  name: "dice",
  disableUndo: true,
  moves: { roll: ({ random }) => ({ rolled: random.D6() }) },
};
const server = Server({ games: [game], origins: [true] });
server.run({ port: { port: Number(process.argv[2]), host: "127.0.0.1", backlog: 2048 } });
