package dev.tripcount.collector.agent.flow;

import java.util.IdentityHashMap;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Which instructions made the values on a method's stack, looking through locals and casts. */
public final class Origins {
    /** Stands for what made {@code this}. */
    private static final Set<AbstractInsnNode> THIS = Set.of(new InsnNode(Opcodes.NOP));

    private final IdentityHashMap<AbstractInsnNode, Frame<SourceValue>> frames = new IdentityHashMap<>();

    /** Code that cannot be analysed has no origins. */
    public Origins(String owner, MethodNode method) {
        try {
            Frame<SourceValue>[] before = new Analyzer<>(new Tracer()).analyze(owner, method);
            for (int i = 0; i < before.length; i++) {
                frames.put(method.instructions.get(i), before[i]);
            }
        } catch (AnalyzerException unverifiable) {
            frames.clear();
        }
    }

    /** @param depth 0 for the top of the stack before the instruction */
    public Set<AbstractInsnNode> of(AbstractInsnNode node, int depth) {
        Frame<SourceValue> frame = frames.get(node);
        return frame == null ? Set.of() : frame.getStack(frame.getStackSize() - 1 - depth).insns;
    }

    public Set<AbstractInsnNode> ofReceiver(MethodInsnNode call) {
        return call.getOpcode() == Opcodes.INVOKESTATIC ? Set.of() : of(call, Type.getArgumentCount(call.desc));
    }

    public static boolean isThis(Set<AbstractInsnNode> origins) {
        return origins.equals(THIS);
    }

    private static final class Tracer extends SourceInterpreter {
        Tracer() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            return isInstanceMethod && local == 0
                    ? new SourceValue(1, THIS)
                    : new SourceValue(type.getSize(), new InsnNode(Opcodes.NOP));
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode node, SourceValue value) {
            return value;
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode node, SourceValue value) {
            return node.getOpcode() == Opcodes.CHECKCAST ? value : super.unaryOperation(node, value);
        }
    }
}
