package dev.tripcount.collector.agent.instrument;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;

/**
 * Writes a stack map frame wherever a probe's slow path rejoins the code. A slow path changes neither the locals nor the
 * types on the stack, so the frame is what falls through to that place, and no class needs to be loaded to work it out.
 */
final class RejoinFrames extends AnalyzerAdapter {
    /** Marks such a place. */
    static final class Rejoin extends Label {}

    RejoinFrames(String owner, int access, String name, String descriptor, MethodVisitor next) {
        super(Opcodes.ASM9, owner, access, name, descriptor, next);
    }

    @Override
    public void visitLabel(Label label) {
        super.visitLabel(label);
        // The locals are unknown in a Java 6 class without frames, which that version allows.
        if (label instanceof Rejoin && locals != null) {
            Object[] localTypes = frameTypes(locals);
            Object[] stackTypes = frameTypes(stack);
            mv.visitFrame(Opcodes.F_NEW, localTypes.length, localTypes, stackTypes.length, stackTypes);
        }
    }

    /** A long or a double takes two slots, but one place in a frame. */
    static Object[] frameTypes(List<Object> slots) {
        List<Object> types = new ArrayList<>();
        for (int slot = 0; slot < slots.size(); slot += Frames.slots(slots.get(slot))) {
            types.add(slots.get(slot));
        }
        return types.toArray();
    }
}
