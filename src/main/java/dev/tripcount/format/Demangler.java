package dev.tripcount.format;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;

/** Makes C++ and Rust names readable, in one batch, if a demangler is installed. Keys and raw names stay as they are. */
final class Demangler {
    private static final List<String> PROGRAMS = List.of("c++filt", "llvm-cxxfilt");
    private static final Pattern MANGLED = Pattern.compile("_?_[ZR][\\w.$]+");
    private static final int PATIENCE_SECONDS = 20;
    private static final long MOST_OUTPUT = 64 * Limits.MIB;

    private final ReadContext context;

    /** The metrics of one file mostly share their functions. */
    private final Map<String, String> names = new HashMap<>();

    Demangler(ReadContext context) {
        this.context = context;
    }

    Profile apply(Profile profile) {
        List<String> mangled = profile.functions().stream()
                .map(FunctionCounts::name)
                .filter(name -> name.startsWith("_")
                        && !names.containsKey(name)
                        && MANGLED.matcher(name).matches())
                .distinct()
                .toList();
        if (!mangled.isEmpty()) {
            Uncheck.run(() -> demangle(mangled));
        }
        return names.isEmpty() ? profile : profile.withReadableNames(names);
    }

    private void demangle(List<String> mangled) throws IOException {
        // Not beside the profile: a further metric may be made after that folder is gone.
        Path in = Files.write(Files.createTempFile("tripcount", ".mangled"), mangled);
        Path out = Files.createTempFile("tripcount", ".readable");
        try {
            List<String> readable = PROGRAMS.stream()
                    .map(program -> run(program, in, out))
                    .filter(lines -> lines.size() == mangled.size())
                    .findFirst()
                    .orElse(null);
            if (readable == null) {
                context.skip("Demangling, since the server could run neither c++filt nor llvm-cxxfilt.");
                return;
            }
            for (int i = 0; i < mangled.size(); i++) {
                names.put(
                        mangled.get(i),
                        context.detail(Words.shortened(
                                readable.get(i), context.limits().nameLength() / 2)));
            }
        } finally {
            Files.deleteIfExists(in);
            Files.deleteIfExists(out);
        }
    }

    /** Nothing if the program is missing or fails. A short name can unfold without end, so time and output are limited. */
    private static List<String> run(String program, Path in, Path out) {
        try {
            Process process = new ProcessBuilder(program)
                    .redirectInput(in.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Instant deadline = Instant.now().plusSeconds(PATIENCE_SECONDS);
            try {
                while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
                    if (Instant.now().isAfter(deadline) || Files.size(out) > MOST_OUTPUT) {
                        return List.of();
                    }
                }
            } finally {
                process.destroyForcibly();
            }
            return Files.readAllLines(out);
        } catch (IOException notInstalled) {
            return List.of();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return List.of();
        }
    }
}
