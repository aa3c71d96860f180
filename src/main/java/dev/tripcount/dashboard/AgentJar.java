package dev.tripcount.dashboard;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.agent.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import tools.jackson.core.json.JsonFactory;

/** Packs the agent from the server's own classes, so that it is there however the server was started. The build calls it too. */
public final class AgentJar {
    private static final List<String> CONTENTS = List.of(
            "dev/tripcount/collector/**/*",
            "dev/tripcount/profile/**/*",
            "dev/tripcount/format/JavaNames*",
            "dev/tripcount/format/nativejson/NativeWriter*",
            "dev/tripcount/format/nativejson/Derived*",
            "org/objectweb/asm/**/*");

    /** The program may have other versions of these. */
    private static final Map<String, String> RELOCATED = Map.of(
            "org/objectweb/asm/", "dev/tripcount/shaded/asm/", "tools/jackson/", "dev/tripcount/shaded/jackson/");

    private static final Remapper RELOCATION = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String type) {
            return RELOCATED.entrySet().stream()
                    .filter(it -> type.startsWith(it.getKey()))
                    .map(it -> it.getValue() + type.substring(it.getKey().length()))
                    .findFirst()
                    .orElse(type);
        }
    };

    private AgentJar() {}

    /** The argument is the file to write. */
    public static void main(String[] arguments) throws IOException {
        Files.write(Path.of(arguments[0]), build());
    }

    static byte[] build() throws IOException {
        Manifest manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.putValue("Premain-Class", Launcher.class.getName());
        main.putValue("Can-Retransform-Classes", "true");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            for (Map.Entry<String, byte[]> entry : entries().entrySet()) {
                jar.putNextEntry(new ZipEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private static Map<String, byte[]> entries() throws IOException {
        PathMatchingResourcePatternResolver classPath =
                new PathMatchingResourcePatternResolver(AgentJar.class.getClassLoader());
        Map<String, byte[]> entries = new TreeMap<>();
        for (String pattern : CONTENTS) {
            for (Resource file : classPath.getResources("classpath*:" + pattern + ".class")) {
                addClass(file.getContentAsByteArray(), entries);
            }
        }
        // A pattern would find only the folders that this jar has for newer JDKs.
        JarFile jackson = ((JarURLConnection) requireNonNull(JsonFactory.class.getResource("JsonFactory.class"))
                        .openConnection())
                .getJarFile();
        for (JarEntry entry : Collections.list(jackson.entries())) {
            if (entry.getName().matches("tools/.*\\.class")) {
                addClass(jackson.getInputStream(entry).readAllBytes(), entries);
            } else if (entry.getName().matches("META-INF/.*(?:LICENSE|NOTICE).*")) {
                entries.put(entry.getName(), jackson.getInputStream(entry).readAllBytes());
            }
        }
        return entries;
    }

    private static void addClass(byte[] code, Map<String, byte[]> entries) {
        ClassReader reader = new ClassReader(code);
        ClassWriter writer = new ClassWriter(0);
        reader.accept(new ClassRemapper(writer, RELOCATION), 0);
        entries.putIfAbsent(RELOCATION.map(reader.getClassName()) + ".class", writer.toByteArray());
    }
}
