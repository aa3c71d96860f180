package dev.tripcount.collector.agent.flow;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;

/** A basic block: instructions that are entered only at the start, and left early only by an exception. */
public final class FlowBlock {
    public final int index;
    public final List<AbstractInsnNode> instructions = new ArrayList<>();
    /** The source line of each instruction; 0 without debug information. */
    public final List<Integer> lines = new ArrayList<>();

    final Set<FlowBlock> successors = new LinkedHashSet<>();
    final Set<FlowBlock> handlers = new LinkedHashSet<>();
    final List<FlowBlock> predecessors = new ArrayList<>();
    /** Whether a line number starts here, as javac writes one at each statement. */
    boolean startsStatement;

    @Nullable
    FlowBlock jumpTarget;

    FlowBlock(int index) {
        this.index = index;
    }

    public AbstractInsnNode first() {
        return instructions.get(0);
    }

    public AbstractInsnNode last() {
        return instructions.get(instructions.size() - 1);
    }

    /**
     * The instruction before which the block's probes go. The JIT's first tier gives up on an exception handler that
     * covers itself and has more code than javac put there, so probes go after that code.
     */
    public AbstractInsnNode probePlace() {
        if (first().getOpcode() != Opcodes.ASTORE || instructions.size() == 1) {
            return first();
        }
        // Skip the store of the exception for finally, and the unlocking too for synchronized.
        return instructions.get(
                instructions.size() > 3 && instructions.get(2).getOpcode() == Opcodes.MONITOREXIT ? 3 : 1);
    }

    public boolean endsInCondition() {
        return last() instanceof JumpInsnNode && last().getOpcode() != Opcodes.GOTO;
    }

    /** How many edges lead here. A condition whose two outcomes both lead here counts twice. */
    public int waysIn() {
        return predecessors.size();
    }

    /** The block that this one jumps to, if nothing else leads there. */
    public @Nullable FlowBlock soleWayTo() {
        return jumpTarget != null && jumpTarget.index > 0 && jumpTarget.waysIn() == 1 ? jumpTarget : null;
    }

    List<FlowBlock> next() {
        List<FlowBlock> next = new ArrayList<>(successors);
        next.addAll(handlers);
        return next;
    }
}
