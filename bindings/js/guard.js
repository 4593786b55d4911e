// An exception that passes through WebAssembly skips the code that pops its stacks, and a few hundred
// would overflow them. So each function of the module puts the stack pointers back when it throws.

/** The module's exports, with each function guarded. */
export function guard(exports) {
  const pointers = Object.keys(exports)
    .filter((name) => name.startsWith("stack_pointer_"))
    .map((name) => exports[name]);
  const read = () => pointers.map((pointer) => pointer.value);
  const atRest = read();
  let depth = 0;

  function guarded(call) {
    return (...values) => {
      // A call that comes from a callback starts on top of its caller's frames.
      const before = depth++ === 0 ? atRest : read();
      try {
        return call(...values);
      } catch (error) {
        pointers.forEach((pointer, i) => (pointer.value = before[i]));
        const isFreed = error?.message === "null pointer passed to rust";
        throw isFreed
          ? new Error("this object has been freed", { cause: error })
          : error;
      } finally {
        depth--;
      }
    };
  }

  const wrap = ([name, value]) => [
    name,
    typeof value === "function" ? guarded(value) : value,
  ];
  return Object.fromEntries(Object.entries(exports).map(wrap));
}
