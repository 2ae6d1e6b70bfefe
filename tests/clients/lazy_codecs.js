// protodef compiles every type for each version, state and direction, which is most of a new
// client's start. This has it compile each type when it is first used.
const { Compiler: { CompiledProtodef, ProtoDefCompiler }, utils: { PartialReadError } } = require('protodef')

ProtoDefCompiler.prototype.compileProtoDefSync = function () {
  return new CompiledProtodef(...[this.sizeOfCompiler, this.writeCompiler, this.readCompiler].map(lazyContext))
}

function lazyContext (compiler) {
  const ctx = {}
  for (const type of Object.keys({ ...compiler.context, ...compiler.types })) {
    const set = value => Object.defineProperty(ctx, type, { value, writable: true })[type]
    Object.defineProperty(ctx, type, { configurable: true, set, get: () => set(compile(compiler, type, ctx)) })
  }
  return ctx
}

function compile (compiler, type, ctx) {
  compiler.scopeStack = [{}]
  const layout = compiler.types[type]
  const code = compiler.context[type] ?? (layout === 'native' ? `native.${type}` : compiler.compileType(layout))
  const compiled = new Function('ctx', 'native', 'PartialReadError', `return ${code}`)(ctx, compiler.native, PartialReadError)
  // A fixed size compiles to a number, which other types may call.
  return typeof compiled === 'number' ? () => compiled : compiled
}
