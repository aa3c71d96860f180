package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.collector.agent.instrument.Code.SLOT;
import static dev.tripcount.collector.agent.instrument.Code.instructions;
import static dev.tripcount.collector.agent.instrument.Code.number;

import dev.tripcount.collector.agent.MethodRegistry;
import java.util.List;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Adds probes to a method for costs that bytecode counts miss: allocations and bulk operations. */
final class CostProbes {
    /** The cost of recording an exception's stack trace, which native code does. */
    private static final int EXCEPTION_COST = 500;

    /** Indexed by NEWARRAY's operand. */
    private static final int[] ELEMENT_BYTES = {0, 0, 0, 0, 1, 2, 4, 8, 1, 2, 4, 8};

    private static final int HEADER_BYTES = 12;
    private static final int REFERENCE_BYTES = 4;

    private final MethodNode method;
    private final MethodRegistry registry;
    private final Supplier<InsnList> slot;
    private final int spare;

    /**
     * @param slot gives the code that pushes the slot to charge
     * @param spare the first local that is free
     */
    CostProbes(MethodNode method, MethodRegistry registry, Supplier<InsnList> slot, int spare) {
        this.method = method;
        this.registry = registry;
        this.slot = slot;
        this.spare = spare;
    }

    static boolean allocates(AbstractInsnNode node) {
        int code = node.getOpcode();
        return code == Opcodes.NEW
                || code == Opcodes.NEWARRAY
                || code == Opcodes.ANEWARRAY
                || code == Opcodes.MULTIANEWARRAY;
    }

    static int bytes(Type field) {
        return switch (field.getSort()) {
            case Type.BOOLEAN, Type.BYTE -> 1;
            case Type.CHAR, Type.SHORT -> 2;
            case Type.LONG, Type.DOUBLE -> 8;
            default -> REFERENCE_BYTES;
        };
    }

    void add(AbstractInsnNode node) {
        if (node instanceof MethodInsnNode call) {
            bulk(call, BulkCosts.formula(call.owner, call.name, call.desc));
        } else if (node instanceof InvokeDynamicInsnNode dynamic) {
            lambda(dynamic);
        } else if (node.getOpcode() == Opcodes.NEW) {
            String type = ((TypeInsnNode) node).desc;
            InsnList code = tell("newObject", registry.typeNumber(type));
            code.add(
                    type.endsWith("Exception") || type.endsWith("Error")
                            ? tell("add", EXCEPTION_COST)
                            : instructions());
            method.instructions.insert(node, code);
        } else if (node instanceof MultiANewArrayInsnNode nested) {
            method.instructions.insert(
                    node,
                    withTop(
                            instructions(new InsnNode(Opcodes.DUP)),
                            number(nested.dims),
                            Code.call(SLOT, "madeNested", "(Ljava/lang/Object;I)V")));
        } else if (allocates(node)) {
            int elementBytes =
                    node instanceof IntInsnNode primitive ? ELEMENT_BYTES[primitive.operand] : REFERENCE_BYTES;
            method.instructions.insert(
                    node,
                    withTop(
                            instructions(new InsnNode(Opcodes.DUP), new InsnNode(Opcodes.ARRAYLENGTH)),
                            number(elementBytes),
                            Code.call(SLOT, "newArray", "(II)V")));
        }
    }

    /** Calls one of the slot's methods with a constant. */
    InsnList tell(String event, int value) {
        InsnList code = slot.get();
        code.add(instructions(number(value), Code.call(SLOT, event, "(I)V")));
        return code;
    }

    /** Code that pushes one value, swaps the slot under it, and then runs the rest. */
    private InsnList withTop(InsnList value, AbstractInsnNode... rest) {
        value.add(slot.get());
        value.add(new InsnNode(Opcodes.SWAP));
        value.add(instructions(rest));
        return value;
    }

    /** A lambda that captures nothing is allocated only once, so it is not charged. */
    private void lambda(InvokeDynamicInsnNode dynamic) {
        int captured = 0;
        for (Type value : Type.getArgumentTypes(dynamic.desc)) {
            captured += bytes(value);
        }
        if (captured > 0 && dynamic.bsm.getOwner().endsWith("/LambdaMetafactory")) {
            method.instructions.insert(dynamic, tell("allocate", (HEADER_BYTES + captured + 7) & ~7));
        }
    }

    private void bulk(MethodInsnNode call, List<String> formula) {
        if (formula.isEmpty()) {
            return;
        }
        if (formula.get(0).equals("made")) {
            method.instructions.insert(
                    call,
                    withTop(instructions(new InsnNode(Opcodes.DUP)), Code.call(SLOT, "made", "(Ljava/lang/Object;)V")));
            return;
        }
        int[] locals = setArgumentsAside(call);
        InsnList code = instructions();
        if (formula.get(0).equals("box")) {
            boolean wide = call.desc.startsWith("(J");
            code.add(slot.get());
            code.add(
                    wide
                            ? instructions(new VarInsnNode(Opcodes.LLOAD, spare))
                            : instructions(new VarInsnNode(Opcodes.ILOAD, spare), new InsnNode(Opcodes.I2L)));
            code.add(Code.call(SLOT, "box", "(J)V"));
        } else {
            for (String word : formula) {
                code.add(step(word, locals));
            }
            withTop(code, Code.call(SLOT, "bulk", "(I)V"));
        }
        method.instructions.insert(call, code);
    }

    /** @return each argument's local */
    private int[] setArgumentsAside(MethodInsnNode call) {
        Type[] arguments = Type.getArgumentTypes(call.desc);
        int[] locals = new int[arguments.length];
        InsnList code = instructions();
        for (int i = 0; i < locals.length; i++) {
            locals[i] = i == 0 ? spare : locals[i - 1] + arguments[i - 1].getSize();
            code.insert(new VarInsnNode(arguments[i].getOpcode(Opcodes.ISTORE), locals[i]));
            code.add(new VarInsnNode(arguments[i].getOpcode(Opcodes.ILOAD), locals[i]));
        }
        method.instructions.insertBefore(call, code);
        return locals;
    }

    private static InsnList step(String word, int[] locals) {
        return switch (word.charAt(0)) {
            case '$' -> instructions(new VarInsnNode(Opcodes.ILOAD, locals[word.charAt(1) - '0']));
            case '#' ->
                instructions(
                        new VarInsnNode(Opcodes.ALOAD, locals[word.charAt(1) - '0']),
                        Code.callStatic(SLOT, "length", "(Ljava/lang/Object;)I"));
            case 'r' -> instructions(new InsnNode(Opcodes.DUP));
            case '-' -> instructions(new InsnNode(Opcodes.ISUB));
            case '*' -> instructions(new InsnNode(Opcodes.IMUL));
            default ->
                instructions(
                        Character.isDigit(word.charAt(0))
                                ? number(Integer.parseInt(word))
                                : Code.callStatic(SLOT, word, "(II)I"));
        };
    }
}
