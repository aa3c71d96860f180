package dev.tripcount.collector.agent.instrument;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Adds the probes' locals to a method's stack map frames. Recomputing the frames would load classes. */
final class Frames {
    private final MethodNode method;
    private final boolean hasFrames;
    private final int ownLocals;
    private final List<Object> added;

    /** @param added the types of the locals that follow the method's own */
    Frames(ClassNode type, MethodNode method, List<Object> added) {
        this.method = method;
        this.hasFrames = Bytecode.hasFrames(type);
        this.ownLocals = method.maxLocals;
        this.added = added;
    }

    static int slots(Object frameType) {
        return Opcodes.LONG.equals(frameType) || Opcodes.DOUBLE.equals(frameType) ? 2 : 1;
    }

    private List<Object> extended(List<Object> own) {
        List<Object> locals = new ArrayList<>(own);
        int unused = ownLocals;
        for (Object type : own) {
            unused -= slots(type);
        }
        locals.addAll(Collections.nCopies(unused, Opcodes.TOP));
        locals.addAll(added);
        return locals;
    }

    /** A frame names an object under construction by the label of its NEW, and a probe may now stand between the two. */
    void extend() {
        Map<LabelNode, LabelNode> moved = new HashMap<>();
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof FrameNode frame) {
                relabel(frame.local, moved);
                relabel(frame.stack, moved);
                frame.local = extended(frame.local);
            }
        }
    }

    private void relabel(List<Object> slots, Map<LabelNode, LabelNode> moved) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i) instanceof LabelNode label) {
                slots.set(i, moved.computeIfAbsent(label, this::labelNextNew));
            }
        }
    }

    private LabelNode labelNextNew(LabelNode old) {
        AbstractInsnNode node = old;
        while (node.getOpcode() != Opcodes.NEW) {
            node = node.getNext();
        }
        LabelNode label = new LabelNode();
        method.instructions.insertBefore(node, label);
        return label;
    }

    /** The frame before the method's own code, with one object on the stack. */
    InsnList atEntry(String owner, String onStack) {
        if (!hasFrames) {
            return Code.instructions();
        }
        Object[] locals = RejoinFrames.frameTypes(
                new AnalyzerAdapter(owner, method.access, method.name, method.desc, null).locals);
        return Code.instructions(new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {onStack}));
    }

    /**
     * Adds a catch-all handler that runs some code and rethrows. Call it after {@link #extend}.
     *
     * @param beforeSuper whether the range is in a constructor before its super call, which the handler's frame must
     *     say too
     */
    void guard(LabelNode start, LabelNode end, boolean beforeSuper, InsnList code) {
        LabelNode handler = new LabelNode();
        method.instructions.add(handler);
        if (hasFrames) {
            Object[] locals = extended(beforeSuper ? List.of(Opcodes.UNINITIALIZED_THIS) : List.of())
                    .toArray();
            method.instructions.add(
                    new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
        }
        method.instructions.add(code);
        method.instructions.add(new InsnNode(Opcodes.ATHROW));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, handler, null));
    }

    /** Runs code on every exit from the method. No handler can span a super call, so constructors get no handler. */
    void onExit(LabelNode start, Supplier<InsnList> code) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node.getOpcode() >= Opcodes.IRETURN && node.getOpcode() <= Opcodes.RETURN) {
                method.instructions.insertBefore(node, code.get());
            }
        }
        if (!method.name.equals("<init>")) {
            LabelNode end = new LabelNode();
            method.instructions.add(end);
            guard(start, end, false, code.get());
        }
    }
}
