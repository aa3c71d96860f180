package dev.tripcount.collector.agent.instrument;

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
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The bytecode of one method's probes, and the locals that they use: after the method's own come its counts, its caches
 * of receivers, one long for each loop, and then room to set a call's arguments aside.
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

    private final int counts;
    private final int sites;
    private final int loops;
    private final boolean hasSites;

    ProbeCode(int ownLocals, int loops, boolean hasSites) {
        this.counts = ownLocals;
        this.sites = ownLocals + 1;
        this.loops = loops;
        this.hasSites = hasSites;
    }

    private int state(int loop) {
        return counts + (hasSites ? 2 : 1) + 2 * loop;
    }

    InsnList enter(int method) {

        InsnList code = of(
                number(method),
                probe("first", ENTER),
                new InsnNode(Opcodes.DUP),
                probe("isOwn", IS_OWN)); // first thread's counts, whether they are ours
        code.add(slowPath(
                Opcodes.IFNE, new InsnNode(Opcodes.POP), number(method), probe("enter", ENTER))); // method's counts
        if (hasSites) {
            code.add(of(
                    new InsnNode(Opcodes.DUP),
                    field("sites", SITES),
                    new VarInsnNode(Opcodes.ASTORE, sites))); // method's counts
        }
        code.add(of(field("counts", LONGS), new VarInsnNode(Opcodes.ASTORE, counts))); // empty
        for (int loop = 0; loop < loops; loop++) {
            code.add(of(new LdcInsnNode(Probes.OUTSIDE), new VarInsnNode(Opcodes.LSTORE, state(loop))));
        }
        return code;
    }

    InsnList count(int counter) {
        return of(
                new VarInsnNode(Opcodes.ALOAD, counts),
                number(counter), // array, index
                new InsnNode(Opcodes.DUP2),
                new InsnNode(Opcodes.LALOAD), // array, index, count
                new InsnNode(Opcodes.LCONST_1),
                new InsnNode(Opcodes.LADD), // array, index, count + 1
                new InsnNode(Opcodes.LASTORE));
    }

    /** @param event the name of one of the runtime's loop probes */
    InsnList loop(String event, int loop) {
        return of(
                new VarInsnNode(Opcodes.LLOAD, state(loop)),
                new VarInsnNode(Opcodes.ALOAD, counts),
                number(loop * Trips.SIZE),
                probe(event, "(J[JI)J"), // new state
                new VarInsnNode(Opcodes.LSTORE, state(loop)));
    }

    InsnList receive(MethodInsnNode call, int site) {
        InsnList code = of(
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
        int spare = state(loops);
        // The arguments lie on top of the receiver, so each is stored before that code, and loaded after it.
        for (Type argument : Type.getArgumentTypes(call.desc)) {
            code.insert(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), spare));
            code.add(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), spare));
            spare += argument.getSize();
        }
        return code;
    }

    /**
     * The jump is in the method and not in the runtime, so that the JIT keeps statistics for each probe, and leaves out
     * every slow path that is not taken. A call that it must allow for stops it from optimising the code around.
     */
    private static InsnList slowPath(int skip, AbstractInsnNode... nodes) {
        LabelNode rejoin = new LabelNode(new RejoinFrames.Rejoin());
        InsnList code = of(nodes);
        code.insert(new JumpInsnNode(skip, rejoin));
        code.add(rejoin);
        return code;
    }

    static int slots(Object frameType) {
        return Opcodes.LONG.equals(frameType) || Opcodes.DOUBLE.equals(frameType) ? 2 : 1;
    }

    /** A stack map frame's locals, with the probes' own after them. Working frames out afresh would load classes. */
    List<Object> withProbeLocals(List<Object> own) {
        List<Object> locals = new ArrayList<>(own);
        int unused = counts;
        for (Object type : own) {
            unused -= slots(type);
        }
        locals.addAll(Collections.nCopies(unused, Opcodes.TOP));
        locals.addAll(hasSites ? List.of(LONGS, SITES) : List.of(LONGS));
        locals.addAll(Collections.nCopies(loops, Opcodes.LONG));
        return locals;
    }

    private static AbstractInsnNode number(int value) {
        if (value <= 5) {
            return new InsnNode(Opcodes.ICONST_0 + value);
        }
        return value > Short.MAX_VALUE
                ? new LdcInsnNode(value)
                : new IntInsnNode(value > Byte.MAX_VALUE ? Opcodes.SIPUSH : Opcodes.BIPUSH, value);
    }

    private static AbstractInsnNode probe(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, name, descriptor, false);
    }

    private static AbstractInsnNode field(String name, String descriptor) {
        return new FieldInsnNode(Opcodes.GETFIELD, COUNTS.getInternalName(), name, descriptor);
    }

    private static InsnList of(AbstractInsnNode... nodes) {
        InsnList code = new InsnList();
        for (AbstractInsnNode node : nodes) {
            code.add(node);
        }
        return code;
    }
}
