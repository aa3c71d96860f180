package dev.tripcount.collector.agent.instrument;

import dev.tripcount.collector.runtime.Meter;
import dev.tripcount.collector.runtime.Slot;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Small pieces of bytecode that probes are made of. */
final class Code {
    static final String METER = Type.getInternalName(Meter.class);
    static final String SLOT = Type.getInternalName(Slot.class);

    private Code() {}

    static InsnList instructions(AbstractInsnNode... nodes) {
        InsnList code = new InsnList();
        for (AbstractInsnNode node : nodes) {
            code.add(node);
        }
        return code;
    }

    static AbstractInsnNode number(int value) {
        if (value <= 5) {
            return new InsnNode(Opcodes.ICONST_0 + value);
        }
        return value > Short.MAX_VALUE
                ? new LdcInsnNode(value)
                : new IntInsnNode(value > Byte.MAX_VALUE ? Opcodes.SIPUSH : Opcodes.BIPUSH, value);
    }

    static AbstractInsnNode call(String owner, String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, false);
    }

    static AbstractInsnNode callStatic(String owner, String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
    }
}
