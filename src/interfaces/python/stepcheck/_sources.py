"""Fetches the source of a function and the values that it uses, as one text. Nothing here understands a schedule."""

import ast
import builtins
import copy
import functools
import inspect
import math
import numbers
import types
from typing import Any

from ._core import canonical
from ._errors import InputError

# Their functions are known to the reader by name, under these prefixes.
_LIBRARIES = {"math": "math", "numpy": "np", "jax": "np", "jaxlib": "np", "torch": "torch", "tensorflow": "tf"}
_LIBRARIES |= {"scipy": "np", "bisect": "bisect", "_bisect": "bisect", "itertools": "itertools"}
_MOST_FUNCTIONS = 200
_MISSING = object()


def _library_name(value: object) -> str | None:
    module = getattr(value, "__module__", None) or type(value).__module__
    prefix = _LIBRARIES.get(module.split(".")[0])
    name = getattr(value, "__name__", None)
    return f"{prefix}.{name}" if prefix and name and callable(value) else None


@functools.lru_cache(maxsize=8)
def _functions_in(source: str) -> list[ast.FunctionDef | ast.Lambda]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef | ast.Lambda)]


def _definition_of(function: types.FunctionType) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    try:
        nodes = _functions_in("".join(inspect.findsource(code)[0]))
    except (OSError, SyntaxError) as error:
        raise InputError(
            f"there is no source to read for {function.__name__}; define it in a file or a notebook, or give its "
            "text or its formula as a string"
        ) from error

    def is_it(node: ast.FunctionDef | ast.Lambda) -> bool:
        first = min([node.lineno, *(part.lineno for part in getattr(node, "decorator_list", []))])
        return first == code.co_firstlineno and getattr(node, "name", "<lambda>") == code.co_name

    def holds_its_code(node: ast.FunctionDef | ast.Lambda) -> bool:
        spans = [span for span in getattr(code, "co_positions", list)() if None not in span and span[2:] != (0, 0)]
        start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        return all(start <= (line, column) and (last, after) <= end for line, last, column, after in spans)

    found = [node for node in nodes if is_it(node)]
    if len(found) > 1 and hasattr(code, "co_positions"):
        # Of nested lambdas, the innermost comes last.
        found = [node for node in found if holds_its_code(node)][-1:]
    if len(found) != 1:
        raise InputError(f"the source of {function.__name__} cannot be told from others on its line, or has changed")
    return copy.deepcopy(found[0])


class _Captures(ast.NodeTransformer):
    """Gives each value that a function takes from outside a plain name, and drops what has no part in its value."""

    def __init__(self, outside: dict[str, object], own: set[str]) -> None:
        self.outside = outside
        self.taken = set(own)
        self.values: dict[str, object] = {}
        self.names: dict[str, str] = {}

    def value_of(self, node: ast.expr) -> object:
        if isinstance(node, ast.Attribute):
            holder = self.value_of(node.value)
            return _MISSING if holder is _MISSING or isinstance(holder, dict) else getattr(holder, node.attr, _MISSING)
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
            holder = self.value_of(node.value)
            return holder.get(node.slice.value, _MISSING) if isinstance(holder, dict) else _MISSING
        return self.outside.get(node.id, _MISSING) if isinstance(node, ast.Name) else _MISSING

    def capture(self, node: ast.Name | ast.Attribute | ast.Subscript) -> ast.AST:
        value = self.value_of(node)
        if value is _MISSING:
            return self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            raise InputError(f"the schedule changes {ast.unparse(node)}, so it is no function of the step alone")
        if isinstance(value, float) and value in (math.pi, math.e):
            return ast.Name("math.pi" if value == math.pi else "math.e")
        if known := _library_name(value):
            return ast.Name(known)
        path = ast.unparse(node)
        if path not in self.names:
            name = "".join(letter if letter.isalnum() else "_" for letter in path.split(".")[-1]).strip("_")
            while name in self.taken:
                name += "0"
            self.taken.add(name)
            self.names[path] = name
            self.values[name] = value
        return ast.Name(self.names[path])

    visit_Name = visit_Attribute = visit_Subscript = capture

    def visit_Raise(self, _: ast.Raise) -> ast.AST:
        return ast.Raise()

    def visit_Assert(self, _: ast.Assert) -> ast.AST:
        return ast.Pass()

    def visit_Nonlocal(self, _: ast.Nonlocal) -> ast.AST:
        return ast.Pass()

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        # JAX code turns integers into floats with `a, b = jax.tree.map(lambda x: float(x) ..., (a, b))`.
        call, names = ast.unparse(node.value), ast.unparse(node.targets[0])
        only_converts = call.startswith("jax.tree.map(lambda x: float(x) if ") and call.endswith(f" else x, {names})")
        return ast.Pass() if only_converts else self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        only_reports = ast.unparse(node).startswith(("print(", "warnings.", "logging.", "logger.", "chex."))
        return ast.Pass() if only_reports or isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_keyword(self, node: ast.keyword) -> ast.AST | None:
        return None if node.arg == "dtype" else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.Assign([node.target], self.visit(node.value), lineno=0) if node.value else ast.Pass()


def _unwrapped(schedule: Any) -> tuple[types.FunctionType, tuple[object, ...], dict[str, object]]:
    """The plain function behind a callable, and the arguments that it is always given."""
    if isinstance(schedule, types.FunctionType):
        return schedule, (), {}
    if isinstance(schedule, functools.partial):
        function, positional, named = _unwrapped(schedule.func)
        return function, positional + schedule.args, named | schedule.keywords
    if isinstance(schedule, types.MethodType):
        function, positional, named = _unwrapped(schedule.__func__)
        return function, (*positional, schedule.__self__), named
    if hasattr(schedule, "__wrapped__"):
        return _unwrapped(schedule.__wrapped__)
    if isinstance(inspect.getattr_static(type(schedule), "__call__", None), types.FunctionType):
        return _unwrapped(schedule.__call__)
    raise InputError(f"there is no source to read for {schedule!r}; give its formula as a string")


class SourceWriter:
    def __init__(self) -> None:
        self.functions = 0
        self.unread: InputError | None = None

    def literal(self, value: Any, lines: list[str]) -> str | None:
        """A function needs lines before it, which are added. None if the value is of no kind that the reader has."""
        if hasattr(value, "tolist") and not callable(value):
            value = (
                float(str(value)) if getattr(value, "dtype", "") == "float32" and not value.shape else value.tolist()
            )
        if value is None or isinstance(value, bool | str):
            return repr(value)
        if isinstance(value, numbers.Real):
            return f"({canonical(value)})" if math.isfinite(value) else None
        if isinstance(value, list | tuple | range | dict):
            items = [self.literal(item, lines) for item in (value.items() if isinstance(value, dict) else value)]
            return None if None in items else f"[{', '.join(map(str, items))}]"
        if not callable(value) or isinstance(value, type):
            return None
        self.functions += 1
        if self.functions > _MOST_FUNCTIONS:
            raise InputError(f"the schedule calls itself, or more than {_MOST_FUNCTIONS} other functions")
        maker = f"make_function{self.functions}"
        try:
            inner = [*self.lines_of(value, "function"), "return function"]
        except InputError as error:
            self.unread = self.unread or error  # It matters only if the function is ever called.
            return None
        except RecursionError:
            return None
        lines += [f"def {maker}():", *(f"    {line}" for line in inner)]
        return f"{maker}()"

    def lines_of(self, schedule: Any, name: str) -> list[str]:
        """Assignments of the values that the schedule uses, and then its definition under this name."""
        function, positional, named = _unwrapped(schedule)
        node = _definition_of(function)
        parameters = inspect.signature(function, follow_wrapped=False).parameters
        if any(part.kind in (part.VAR_POSITIONAL, part.VAR_KEYWORD) for part in parameters.values()):
            if hasattr(function, "__wrapped__") and not positional and not named:
                return self.lines_of(function.__wrapped__, name)
            parameters = types.MappingProxyType(
                {
                    key: part
                    for key, part in parameters.items()
                    if part.kind not in (part.VAR_POSITIONAL, part.VAR_KEYWORD)
                }
            )
        given = dict(zip(parameters, positional, strict=False)) | named
        code = function.__code__
        own = {*code.co_varnames, *code.co_cellvars}
        own |= {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
        own |= {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        outside = {
            key: value
            for key, value in function.__globals__.items()
            if key not in own and getattr(builtins, key, _MISSING) is not value
        }
        outside |= {key: cell.cell_contents for key, cell in cells.items() if cell != types.CellType()}

        lines: list[str] = []
        plain = {key: value for key, value in given.items() if not isinstance(value, dict) and not callable(value)}
        fixed = {key: text for key, value in plain.items() if (text := self.literal(value, lines)) is not None}
        outside |= {key: value for key, value in given.items() if key not in fixed}
        captures = _Captures(outside, (own - given.keys()) | fixed.keys() | {name})
        body = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
        statements = [ast.unparse(captures.visit(statement)) for statement in body]
        values = {key: self.literal(value, lines) for key, value in captures.values.items()}
        head = [
            key if part.default is part.empty else f"{key}={self.literal(part.default, lines)}"
            for key, part in parameters.items()
            if key not in given
        ]
        lines += [f"{key} = {text}" for key, text in (fixed | values).items() if text is not None]
        lines.append(f"def {name}({', '.join(head)}):")
        return lines + [f"    {line}" for statement in statements for line in statement.splitlines()]
