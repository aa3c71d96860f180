package dev.tripcount.collector.agent.instrument;

import dev.tripcount.collector.agent.flow.FlowBlock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds the instructions that JaCoCo added to a method, which are not the program's work. */
final class CoverageProbes {
    private static final String PREFIX = "$jacoco";

    private CoverageProbes() {}

    static boolean isJacocos(String method) {
        return method.startsWith(PREFIX);
    }

    /**
     * JaCoCo starts a method by loading its array into a local. A probe is: that local, an index, true, and a store.
     */
    static Set<AbstractInsnNode> in(List<FlowBlock> blocks) {
        List<AbstractInsnNode> code =
                blocks.stream().flatMap(block -> block.instructions.stream()).toList();
        Set<AbstractInsnNode> found = new HashSet<>();
        boolean instrumented = (code.get(0) instanceof MethodInsnNode call && isJacocos(call.name))
                || (code.get(0) instanceof LdcInsnNode constant
                        && constant.cst instanceof ConstantDynamic dynamic
                        && isJacocos(dynamic.getName()));
        int array = -1;
        for (int i = 0; instrumented && i < code.size(); i++) {
            if (array < 0) {
                found.add(code.get(i));
                array = code.get(i) instanceof VarInsnNode store ? store.var : -1;
            } else if (code.get(i) instanceof VarInsnNode load
                    && load.getOpcode() == Opcodes.ALOAD
                    && load.var == array) {
                found.addAll(code.subList(i, Math.min(i + 4, code.size())));
            }
        }
        return found;
    }
}
