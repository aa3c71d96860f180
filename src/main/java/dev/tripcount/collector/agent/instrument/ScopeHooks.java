package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.collector.agent.instrument.Code.instructions;

import dev.tripcount.collector.runtime.Scope;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Instruments JUnit and {@code Region} to notify the runtime when tests and regions begin and end. */
public final class ScopeHooks {
    /** The JUnit Platform passes every engine's events through this class, on the thread that runs the test. */
    private static final String JUNIT = "org/junit/platform/launcher/core/ExecutionListenerAdapter";

    private static final String REGION = "dev/tripcount/collector/Region";
    private static final String DESCRIPTOR = "org/junit/platform/engine/TestDescriptor";
    private static final String SCOPE = Type.getInternalName(Scope.class);

    private ScopeHooks() {}

    public static boolean concern(String type) {
        return type.equals(JUNIT) || type.equals(REGION);
    }

    public static byte[] instrument(byte[] code) {
        ClassNode type = new ClassNode();
        new ClassReader(code).accept(type, 0);
        for (MethodNode method : type.methods) {
            method.instructions.insert(hook(method.name));
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static InsnList hook(String method) {
        AbstractInsnNode begin = Code.callStatic(SCOPE, "begin", "(Ljava/lang/Object;Z)V");
        return switch (method) {
            case "executionStarted" ->
                instructions(
                        new VarInsnNode(Opcodes.ALOAD, 1),
                        new MethodInsnNode(
                                Opcodes.INVOKEINTERFACE,
                                DESCRIPTOR,
                                "getUniqueId",
                                "()Lorg/junit/platform/engine/UniqueId;",
                                true),
                        new VarInsnNode(Opcodes.ALOAD, 1),
                        new MethodInsnNode(Opcodes.INVOKEINTERFACE, DESCRIPTOR, "isTest", "()Z", true),
                        begin);
            case "begin" -> instructions(new VarInsnNode(Opcodes.ALOAD, 0), Code.number(1), begin);
            case "executionFinished", "end" -> instructions(Code.callStatic(SCOPE, "end", "()V"));
            default -> instructions();
        };
    }
}
