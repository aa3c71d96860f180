package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.collector.agent.instrument.Code.instructions;

import dev.tripcount.collector.runtime.Scope;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Instruments test runners and {@code Region} to tell the runtime, on a test's own thread, when it begins and ends. */
public final class ScopeHooks {
    /** The JUnit Platform passes every engine's events through this class. */
    private static final String PLATFORM = "org/junit/platform/launcher/core/ExecutionListenerAdapter";

    private static final String JUNIT_4 = "org/junit/runner/notification/RunNotifier";

    /** As it is named in versions 6, 7.0 and 7.5. */
    private static final Set<String> TESTNG = Set.of(
            "org/testng/internal/Invoker",
            "org/testng/internal/TestInvoker",
            "org/testng/internal/invokers/TestInvoker");

    private static final String REGION = "dev/tripcount/collector/Region";
    private static final String DESCRIPTOR = "org/junit/platform/engine/TestDescriptor";
    private static final String SCOPE = Type.getInternalName(Scope.class);

    private ScopeHooks() {}

    public static boolean concern(String type) {
        return type.equals(PLATFORM) || type.equals(JUNIT_4) || TESTNG.contains(type) || type.equals(REGION);
    }

    public static byte[] instrument(byte[] code) {
        ClassNode type = new ClassNode();
        new ClassReader(code).accept(type, ClassReader.EXPAND_FRAMES);
        for (MethodNode method : type.methods) {
            if (!TESTNG.contains(type.name)) {
                method.instructions.insert(hook(method.name));
            } else if (method.name.equals("invokeMethod")) {
                aroundTestNgTest(type, method);
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static InsnList hook(String method) {
        return switch (method) {
            case "executionStarted" ->
                instructions(
                        new VarInsnNode(Opcodes.ALOAD, 1),
                        new VarInsnNode(Opcodes.ALOAD, 1),
                        new MethodInsnNode(Opcodes.INVOKEINTERFACE, DESCRIPTOR, "isTest", "()Z", true),
                        Code.callStatic(SCOPE, "beginOnPlatform", "(Ljava/lang/Object;Z)V"));
            case "executionFinished" -> end("endOnPlatform");
            case "fireTestStarted" -> beginOffPlatform(1);
            case "fireTestFinished" -> end("endOffPlatform");
            case "begin" ->
                instructions(
                        new VarInsnNode(Opcodes.ALOAD, 0),
                        Code.number(1),
                        Code.callStatic(SCOPE, "begin", "(Ljava/lang/Object;Z)V"));
            case "end" -> end("end");
            default -> instructions();
        };
    }

    /** That method runs one case, with its {@code @BeforeMethod} and {@code @AfterMethod}. */
    private static void aroundTestNgTest(ClassNode type, MethodNode method) {
        int local = 1;
        for (Type argument : Type.getArgumentTypes(method.desc)) {
            if (argument.getDescriptor().matches("Lorg/testng/.*(?:ITestNGMethod|TestMethodArguments);")) {
                LabelNode begun = new LabelNode();
                InsnList entry = beginOffPlatform(local);
                entry.add(begun);
                method.instructions.insert(entry);
                new Frames(type, method, List.of()).onExit(begun, () -> end("endOffPlatform"));
                return;
            }
            local += argument.getSize();
        }
    }

    private static InsnList beginOffPlatform(int local) {
        return instructions(
                new VarInsnNode(Opcodes.ALOAD, local),
                Code.callStatic(SCOPE, "beginOffPlatform", "(Ljava/lang/Object;)V"));
    }

    private static InsnList end(String name) {
        return instructions(Code.callStatic(SCOPE, name, "()V"));
    }
}
