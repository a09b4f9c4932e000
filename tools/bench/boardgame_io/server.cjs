// boardgame.io with a game that only marks squares, so that its figures are those of the framework alone.
// Usage: node server.cjs PORT [FOLDER]. With a folder it uses its file store, and otherwise memory.
const { FlatFile, Server, SocketIO } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);

const squares = {
  name: "squares",
  setup: (_, { moves }) => ({ bed: Array(36).fill(0), left: moves }),
  moves: {
    mark: ({ G, playerID }, square) => {
      G.bed[square] = Number(playerID) + 1;
      G.left -= 1;
    },
  },
  turn: { minMoves: 1, maxMoves: 1 },
  endIf: ({ G }) => G.left === 0,
  disableUndo: true,
};

// Its storage library's own queue can leave a write waiting for a second, and FlatFile has no setting for that.
function fileStore() {
  const store = new FlatFile({ dir });
  const init = store.games.init.bind(store.games);
  store.games.init = (options) => init({ ...options, writeQueue: false });
  return store;
}

const server = Server({
  games: [squares],
  origins: false,
  db: dir ? fileStore() : undefined,
  transport: new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } }),
});

// Its own `run` takes no host, and would listen on every address.
const listen = server.app.listen.bind(server.app);
server.app.listen = (_, ready) => listen(Number(port), "127.0.0.1", ready);
server.run(Number(port), () => console.log("ready"));
