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

/** A bytecode interpreter of integers and functions. Its arguments are a script, main's argument and, to profile it, a file. */
public class Lisp {
    private static final List<String> OPERATORS = List.of("+", "-", "*", "&", "<", "=", "load", "store");
    private static final int PUSH = 8, GET = 9, SET = 10, POP = 11, JUMP = 12, UNLESS = 13, CALL = 14, RETURN = 15, PROBE = 16;

    private static final class Function {
        final List<Object> variables = new ArrayList<>();
        String name;
        int parameters;
        int[] code = new int[0];
    }

    /** Tells the collector of something, given the value on top of the stack. */
    private interface Probe {
        void fire(long top);
    }

    private final List<Function> functions = new ArrayList<>();
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final List<Probe> probes = new ArrayList<>();
    private final long[] memory = new long[1 << 16];
    private final long[] stack = new long[1 << 12];
    private final Collector collector;
    private Function current;
    private int[] blockSize = {0};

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
        current = new Function();
        current.name = (String) form.get(1);
        current.variables.addAll((List<?>) form.get(2));
        current.parameters = current.variables.size();
        numbers.put(current.name, functions.size());
        functions.add(current);
        block(form.subList(3, form.size()));
        emit(RETURN, 0);
    }

    /** @return where its operand is */
    private int emit(int opcode, int operand) {
        int at = current.code.length;
        current.code = Arrays.copyOf(current.code, at + 2);
        current.code[at] = opcode;
        current.code[at + 1] = operand;
        blockSize[0] += opcode == PROBE ? 0 : 1;
        return at + 1;
    }

    private void probe(Probe probe) {
        if (collector != null) {
            emit(PROBE, probes.size());
            probes.add(probe);
        }
    }

    /** A block's size is its instructions, without those of the blocks in it. It leaves its last value. */
    private void block(List<?> forms) {
        int[] outer = blockSize;
        int[] size = blockSize = new int[1];
        String id = "b" + current.code.length;
        probe(top -> collector.enterBlock(id, size[0]));
        for (int i = 0; i < forms.size(); i++) {
            if (i > 0) {
                emit(POP, 0);
            }
            compile(forms.get(i));
        }
        blockSize = outer;
    }

    private void compile(Object form) {
        if (form instanceof List<?> list) {
            switch ((String) list.get(0)) {
                case "set" -> assignment(list);
                case "if" -> choice(list);
                case "while" -> loop(list);
                default -> call(list);
            }
        } else if (form instanceof Long number) {
            emit(PUSH, number.intValue());
        } else {
            emit(GET, current.variables.indexOf(form));
        }
    }

    private void assignment(List<?> form) {
        if (!current.variables.contains(form.get(1))) {
            current.variables.add(form.get(1));
        }
        compile(form.get(2));
        emit(SET, current.variables.indexOf(form.get(1)));
    }

    private void choice(List<?> form) {
        String place = current.name + ":if" + current.code.length;
        compile(form.get(1));
        probe(top -> collector.recordBranch(place, top != 0));
        int toOtherwise = emit(UNLESS, 0);
        block(form.subList(2, 3));
        int toEnd = emit(JUMP, 0);
        current.code[toOtherwise] = current.code.length;
        block(form.subList(3, 4));
        current.code[toEnd] = current.code.length;
    }

    private void loop(List<?> form) {
        String place = current.name + ":loop" + current.code.length;
        probe(top -> collector.enterLoop(place));
        int start = current.code.length;
        block(form.subList(1, 2));
        int toEnd = emit(UNLESS, 0);
        probe(top -> collector.recordIteration());
        block(form.subList(2, form.size()));
        emit(POP, 0);
        emit(JUMP, start);
        current.code[toEnd] = current.code.length;
        probe(top -> collector.exitLoop(place));
        emit(PUSH, 0);
    }

    private void call(List<?> form) {
        String name = (String) form.get(0);
        form.stream().skip(1).forEach(this::compile);
        if (OPERATORS.contains(name)) {
            emit(OPERATORS.indexOf(name), 0);
            return;
        }
        String place = current.name + ":call" + current.code.length;
        probe(top -> collector.enterFunction(name, place));
        emit(CALL, numbers.get(name));
        probe(top -> collector.exitFunction(name));
    }

    /** @param base where its arguments are on the stack */
    private long run(Function function, int base) {
        int[] code = function.code;
        int top = base + function.variables.size() - 1;
        Arrays.fill(stack, base + function.parameters, top + 1, 0);
        for (int at = 0; ; ) {
            int opcode = code[at++];
            int operand = code[at++];
            switch (opcode) {
                case 0 -> stack[--top] += stack[top + 1];
                case 1 -> stack[--top] -= stack[top + 1];
                case 2 -> stack[--top] *= stack[top + 1];
                case 3 -> stack[--top] &= stack[top + 1];
                case 4 -> stack[--top] = stack[top] < stack[top + 1] ? 1 : 0;
                case 5 -> stack[--top] = stack[top] == stack[top + 1] ? 1 : 0;
                case 6 -> stack[--top] = memory[(int) (stack[top] + stack[top + 1])];
                case 7 -> memory[(int) stack[--top]] = stack[top + 1];
                case PUSH -> stack[++top] = operand;
                case GET -> stack[++top] = stack[base + operand];
                case SET -> stack[base + operand] = stack[top];
                case POP -> top--;
                case JUMP -> at = operand;
                case UNLESS -> at = stack[top--] == 0 ? operand : at;
                case CALL -> {
                    Function callee = functions.get(operand);
                    top -= callee.parameters - 1;
                    stack[top] = run(callee, top);
                }
                case PROBE -> probes.get(operand).fire(stack[top]);
                default -> {
                    return stack[top];
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Collector collector = args.length > 2 ? new Collector("lisp") : null;
        Lisp lisp = new Lisp(collector);
        String text = Files.readString(Path.of(args[0])).replaceAll(";.*", "").replaceAll("[()]", " $0 ");
        Deque<String> tokens = new ArrayDeque<>(Arrays.asList(text.strip().split("\\s+")));
        while (!tokens.isEmpty()) {
            lisp.define((List<?>) parse(tokens));
        }
        if (collector != null) {
            collector.enable();
            collector.enterFunction("main");
        }
        lisp.stack[0] = Long.parseLong(args[1]);
        System.out.println(lisp.run(lisp.functions.get(lisp.numbers.get("main")), 0));
        if (collector != null) {
            collector.exitFunction("main");
            collector.write(Path.of(args[2]));
        }
    }
}
