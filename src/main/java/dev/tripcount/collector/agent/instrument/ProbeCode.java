package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.collector.agent.instrument.Code.instructions;
import static dev.tripcount.collector.agent.instrument.Code.number;

import dev.tripcount.collector.runtime.Context;
import dev.tripcount.collector.runtime.MethodCounts;
import dev.tripcount.collector.runtime.Probes;
import dev.tripcount.collector.runtime.TargetCache;
import dev.tripcount.collector.runtime.Trips;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Generates the bytecode of one method's probes. Their locals follow the method's own: its counts, its receiver caches,
 * one long for each loop, its context and its caller's slot if it is on a call path, and then room to save a call's
 * arguments.
 */
final class ProbeCode {
    private static final String PROBES = Type.getInternalName(Probes.class);
    private static final Type COUNTS = Type.getType(MethodCounts.class);
    private static final String LONGS = "[J";
    private static final String SITES = Type.getDescriptor(TargetCache[].class);
    private static final String ENTER = "(I)" + COUNTS.getDescriptor();
    private static final String IS_OWN = "(" + COUNTS.getDescriptor() + ")Z";
    private static final String RECEIVE = "(Ljava/lang/Object;" + SITES + "I)Ljava/lang/Class;";
    private static final String RECEIVE_SLOWLY = "(Ljava/lang/Class;" + SITES + "I)Ljava/lang/Class;";

    private static final String CONTEXT = Type.getInternalName(Context.class);
    private static final String ENTER_CONTEXT = "(I)L" + CONTEXT + ";";

    private final int counts;
    private final int sites;
    private final int loops;
    private final boolean hasSites;
    private final boolean onPath;
    private final boolean hasSlots;

    ProbeCode(int ownLocals, int loops, boolean hasSites, boolean onPath, boolean hasSlots) {
        this.onPath = onPath;
        this.hasSlots = hasSlots;
        this.counts = ownLocals;
        this.sites = ownLocals + 1;
        this.loops = loops;
        this.hasSites = hasSites;
    }

    private int state(int loop) {
        return counts + (hasSites ? 2 : 1) + 2 * loop;
    }

    private int context() {
        return state(loops);
    }

    int spare() {
        return state(loops) + (onPath ? 2 : 0);
    }

    /** The probes' locals, as a stack map frame lists them. */
    List<Object> locals() {
        List<Object> locals = new ArrayList<>(hasSites ? List.of(LONGS, SITES) : List.of(LONGS));
        locals.addAll(Collections.nCopies(loops, Opcodes.LONG));
        locals.addAll(onPath ? List.of(CONTEXT) : List.of());
        locals.addAll(hasSlots ? List.of(Opcodes.INTEGER) : List.of());
        return locals;
    }

    /** @param apart whether the method is a static initialiser */
    InsnList enter(int method, boolean apart) {
        InsnList code = onPath ? enterContext(method, apart) : enterCounts(method);
        for (int loop = 0; loop < loops; loop++) {
            code.add(instructions(new LdcInsnNode(Probes.OUTSIDE), new VarInsnNode(Opcodes.LSTORE, state(loop))));
        }
        return code;
    }

    private InsnList enterContext(int method, boolean apart) {
        InsnList code = instructions(
                number(method), Code.callStatic(Code.METER, apart ? "enterApart" : "enter", ENTER_CONTEXT));
        if (!apart) {
            code.add(new InsnNode(Opcodes.DUP));
            code.add(slowPath(
                    Opcodes.IFNONNULL,
                    new InsnNode(Opcodes.POP),
                    number(method),
                    Code.callStatic(Code.METER, "enterSlowly", ENTER_CONTEXT)));
        }
        code.add(instructions(new InsnNode(Opcodes.DUP), new VarInsnNode(Opcodes.ASTORE, context()))); // context
        if (hasSlots) {
            code.add(instructions(
                    new InsnNode(Opcodes.DUP),
                    Code.call(CONTEXT, "position", "()I"),
                    new VarInsnNode(Opcodes.ISTORE, context() + 1)));
        }
        code.add(instructions(
                new FieldInsnNode(Opcodes.GETFIELD, CONTEXT, "counts", LONGS),
                new VarInsnNode(Opcodes.ASTORE, counts)));
        if (hasSites) {
            code.add(shared("sites", SITES));
            code.add(new VarInsnNode(Opcodes.ASTORE, sites));
        }
        return code;
    }

    private InsnList shared(String field, String descriptor) {
        return instructions(
                new VarInsnNode(Opcodes.ALOAD, context()),
                new FieldInsnNode(Opcodes.GETFIELD, CONTEXT, "shared", COUNTS.getDescriptor()),
                field(field, descriptor));
    }

    InsnList at(int slot) {
        return instructions(new VarInsnNode(Opcodes.ALOAD, context()), number(slot), Code.call(CONTEXT, "at", "(I)V"));
    }

    InsnList leave() {
        return instructions(
                new VarInsnNode(Opcodes.ALOAD, context()),
                new VarInsnNode(Opcodes.ILOAD, context() + 1),
                Code.call(CONTEXT, "leave", "(I)V"));
    }

    InsnList slot() {
        return instructions(
                new VarInsnNode(Opcodes.ALOAD, context()), Code.call(CONTEXT, "slot", "()L" + Code.SLOT + ";"));
    }

    private InsnList enterCounts(int method) {
        InsnList code = instructions(
                number(method),
                probe("first", ENTER),
                new InsnNode(Opcodes.DUP),
                probe("isOwn", IS_OWN)); // first thread's counts, whether they are ours
        code.add(slowPath(
                Opcodes.IFNE, new InsnNode(Opcodes.POP), number(method), probe("enter", ENTER))); // method's counts
        if (hasSites) {
            code.add(instructions(
                    new InsnNode(Opcodes.DUP),
                    field("sites", SITES),
                    new VarInsnNode(Opcodes.ASTORE, sites))); // method's counts
        }
        code.add(instructions(field("counts", LONGS), new VarInsnNode(Opcodes.ASTORE, counts))); // empty

        return code;
    }

    InsnList count(int counter) {
        return instructions(
                new VarInsnNode(Opcodes.ALOAD, counts),
                number(onPath ? counter - loops * Trips.SIZE : counter), // array, index
                new InsnNode(Opcodes.DUP2),
                new InsnNode(Opcodes.LALOAD), // array, index, count
                new InsnNode(Opcodes.LCONST_1),
                new InsnNode(Opcodes.LADD), // array, index, count + 1
                new InsnNode(Opcodes.LASTORE));
    }

    /** @param event the name of one of the runtime's loop probes */
    InsnList loop(String event, int loop) {
        InsnList code = onPath ? shared("counts", LONGS) : instructions(new VarInsnNode(Opcodes.ALOAD, counts));
        code.insert(new VarInsnNode(Opcodes.LLOAD, state(loop)));
        code.add(instructions(
                number(loop * Trips.SIZE),
                probe(event, "(J[JI)J"), // new state
                new VarInsnNode(Opcodes.LSTORE, state(loop))));
        return code;
    }

    InsnList receive(MethodInsnNode call, int site) {
        InsnList code = instructions(
                new InsnNode(Opcodes.DUP), // receiver, receiver
                new VarInsnNode(Opcodes.ALOAD, sites),
                number(site),
                probe("receive", RECEIVE), // receiver, missed class or null
                new InsnNode(Opcodes.DUP));
        code.add(slowPath(
                Opcodes.IFNULL,
                new VarInsnNode(Opcodes.ALOAD, sites),
                number(site),
                probe("receiveSlowly", RECEIVE_SLOWLY)));
        code.add(new InsnNode(Opcodes.POP)); // receiver
        int spare = spare();
        // The arguments lie on top of the receiver, so each is stored before that code, and loaded after it.
        for (Type argument : Type.getArgumentTypes(call.desc)) {
            code.insert(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), spare));
            code.add(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), spare));
            spare += argument.getSize();
        }
        return code;
    }

    /**
     * The jump is in the method rather than the runtime, so that the JIT profiles each probe separately and omits every
     * slow path that is not taken. A call that the JIT must allow for stops it from optimising the surrounding code.
     */
    private static InsnList slowPath(int skip, AbstractInsnNode... nodes) {
        LabelNode rejoin = new LabelNode(new RejoinFrames.Rejoin());
        InsnList code = instructions(nodes);
        code.insert(new JumpInsnNode(skip, rejoin));
        code.add(rejoin);
        return code;
    }

    private static AbstractInsnNode probe(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, name, descriptor, false);
    }

    private static AbstractInsnNode field(String name, String descriptor) {
        return new FieldInsnNode(Opcodes.GETFIELD, COUNTS.getInternalName(), name, descriptor);
    }
}
