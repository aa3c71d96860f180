import dev.tripcount.collector.Collector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;

/** A tree-walking interpreter of integers and functions. Its arguments are a script, main's argument and, to profile it, a file. */
public class Lisp {
    private static final int LOCALS = 16;

    private interface Code {
        long run(long[] locals);
    }

    private static final class Function {
        final List<Object> variables = new ArrayList<>();
        String name;
        Code body;
        int places;
    }

    private final List<Function> functions = new ArrayList<>();
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final long[] memory = new long[1 << 16];
    private final Collector collector;
    private int nodes;

    private Lisp(Collector collector) {
        this.collector = collector;
    }

    private static Object parse(Deque<String> tokens) {
        String token = tokens.pop();
        if (!token.equals("(")) {
            return token.matches("-?\\d+") ? (Object) Long.valueOf(token) : token;
        }
        List<Object> list = new ArrayList<>();
        while (!tokens.element().equals(")")) {
            list.add(parse(tokens));
        }
        tokens.pop();
        return list;
    }

    private void define(List<?> form) {
        Function function = new Function();
        function.name = (String) form.get(1);
        function.variables.addAll((List<?>) form.get(2));
        numbers.put(function.name, functions.size());
        functions.add(function);
        function.body = block(form.subList(3, form.size()), function);
    }

    /** A block's size is its nodes, without those of the blocks in it. */
    private Code block(List<?> forms, Function in) {
        int outer = nodes;
        nodes = 0;
        Code[] steps = forms.stream().map(form -> compile(form, in)).toArray(Code[]::new);
        int size = nodes;
        nodes = outer;
        String id = "b" + in.places++;
        if (collector == null && steps.length == 1) {
            return steps[0];
        }
        return locals -> {
            if (collector != null) {
                collector.enterBlock(id, size);
            }
            long value = 0;
            for (Code step : steps) {
                value = step.run(locals);
            }
            return value;
        };
    }

    private Code compile(Object form, Function in) {
        nodes++;
        if (form instanceof Long number) {
            long value = number;
            return locals -> value;
        }
        if (form instanceof String name) {
            int slot = in.variables.indexOf(name);
            long function = numbers.getOrDefault(name, -1);
            return slot < 0 ? locals -> function : locals -> locals[slot];
        }
        List<?> list = (List<?>) form;
        return switch ((String) list.get(0)) {
            case "+" -> binary(list, in, (a, b) -> a + b);
            case "-" -> binary(list, in, (a, b) -> a - b);
            case "*" -> binary(list, in, (a, b) -> a * b);
            case "&" -> binary(list, in, (a, b) -> a & b);
            case "<" -> binary(list, in, (a, b) -> a < b ? 1 : 0);
            case "=" -> binary(list, in, (a, b) -> a == b ? 1 : 0);
            case "load" -> binary(list, in, (base, index) -> memory[(int) (base + index)]);
            case "store" -> binary(list, in, (address, value) -> memory[(int) address] = value);
            case "set" -> assignment(list, in);
            case "if" -> choice(list, in);
            case "while" -> loop(list, in);
            case "call" -> call(list.subList(1, list.size()), in, true);
            default -> call(list, in, false);
        };
    }

    private Code binary(List<?> form, Function in, LongBinaryOperator operator) {
        Code left = compile(form.get(1), in);
        Code right = compile(form.get(2), in);
        return locals -> operator.applyAsLong(left.run(locals), right.run(locals));
    }

    private Code assignment(List<?> form, Function in) {
        if (!in.variables.contains(form.get(1))) {
            in.variables.add(form.get(1));
        }
        int slot = in.variables.indexOf(form.get(1));
        Code value = compile(form.get(2), in);
        return locals -> locals[slot] = value.run(locals);
    }

    private Code choice(List<?> form, Function in) {
        String place = in.name + ":if" + in.places++;
        Code test = compile(form.get(1), in);
        Code then = block(form.subList(2, 3), in);
        Code otherwise = block(form.subList(3, form.size()), in);
        return locals -> {
            boolean holds = test.run(locals) != 0;
            if (collector != null) {
                collector.recordBranch(place, holds);
            }
            return (holds ? then : otherwise).run(locals);
        };
    }

    private Code loop(List<?> form, Function in) {
        String place = in.name + ":loop" + in.places++;
        Code test = block(form.subList(1, 2), in);
        Code body = block(form.subList(2, form.size()), in);
        return locals -> {
            if (collector != null) {
                collector.enterLoop(place);
            }
            while (test.run(locals) != 0) {
                if (collector != null) {
                    collector.recordIteration();
                }
                body.run(locals);
            }
            if (collector != null) {
                collector.exitLoop(place);
            }
            return 0;
        };
    }

    private Code call(List<?> form, Function in, boolean indirect) {
        String place = in.name + ":call" + in.places++;
        Code target = compile(form.get(0), in);
        Code[] arguments = form.stream().skip(1).map(argument -> compile(argument, in)).toArray(Code[]::new);
        return locals -> {
            Function callee = functions.get((int) target.run(locals));
            long[] frame = new long[LOCALS];
            for (int i = 0; i < arguments.length; i++) {
                frame[i] = arguments[i].run(locals);
            }
            if (collector != null && indirect) {
                collector.recordIndirectCall(place, callee.name);
            }
            return invoke(callee, frame, place);
        };
    }

    private long invoke(Function function, long[] frame, String site) {
        if (collector == null) {
            return function.body.run(frame);
        }
        collector.enterFunction(function.name, site);
        long value = function.body.run(frame);
        collector.exitFunction(function.name);
        return value;
    }

    public static void main(String[] args) throws Exception {
        Lisp lisp = new Lisp(args.length > 2 ? new Collector("lisp") : null);
        String text = Files.readString(Path.of(args[0])).replaceAll(";.*", "").replaceAll("[()]", " $0 ");
        Deque<String> tokens = new ArrayDeque<>(Arrays.asList(text.strip().split("\\s+")));
        while (!tokens.isEmpty()) {
            lisp.define((List<?>) parse(tokens));
        }
        if (lisp.collector != null) {
            lisp.collector.enable();
        }
        long[] frame = new long[LOCALS];
        frame[0] = Long.parseLong(args[1]);
        System.out.println(lisp.invoke(lisp.functions.get(lisp.numbers.get("main")), frame, null));
        if (lisp.collector != null) {
            lisp.collector.write(Path.of(args[2]));
        }
    }
}
