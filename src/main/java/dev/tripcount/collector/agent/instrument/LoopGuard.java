package dev.tripcount.collector.agent.instrument;

import dev.tripcount.collector.agent.flow.FlowBlock;
import dev.tripcount.collector.agent.flow.NaturalLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A catch-all handler around consecutive blocks that are in loops. It ends the open loops and rethrows.
 *
 * @param beforeSuper whether the code is in a constructor before its super call, which the handler's frame must then
 *     say too
 */
record LoopGuard(LabelNode start, LabelNode end, boolean beforeSuper) {

    /** Marks the ranges. Call it before any probe is added, so that probes at a block's start fall inside. */
    static List<LoopGuard> around(MethodNode method, List<FlowBlock> blocks, List<NaturalLoop> loops) {
        List<LoopGuard> guards = new ArrayList<>();
        Predicate<FlowBlock> looping =
                block -> loops.stream().anyMatch(loop -> loop.members().contains(block));
        for (int first = 0; first < blocks.size(); first++) {
            FlowBlock opening = blocks.get(first);
            if (looping.test(opening)) {
                int last = first;
                while (last + 1 < blocks.size() && looping.test(blocks.get(last + 1))) {
                    last++;
                }
                NaturalLoop loop = loops.stream()
                        .filter(it -> it.members().contains(opening))
                        .findFirst()
                        .orElseThrow();
                LoopGuard guard = new LoopGuard(new LabelNode(), new LabelNode(), thisIsUninitialised(loop.header()));
                method.instructions.insertBefore(opening.first(), guard.start());
                method.instructions.insert(blocks.get(last).last(), guard.end());
                guards.add(guard);
                first = last;
            }
        }
        return guards;
    }

    private static boolean thisIsUninitialised(FlowBlock header) {
        for (AbstractInsnNode node = header.first().getPrevious();
                node != null && node.getOpcode() < 0;
                node = node.getPrevious()) {
            if (node instanceof FrameNode frame) {
                return frame.local.contains(Opcodes.UNINITIALIZED_THIS);
            }
        }
        return false;
    }

    void install(Frames frames, ProbeCode probes, int loops) {
        InsnList code = new InsnList();
        for (int loop = 0; loop < loops; loop++) {
            code.add(probes.loop("loopExit", loop));
        }
        frames.guard(start, end, beforeSuper, code);
    }
}
