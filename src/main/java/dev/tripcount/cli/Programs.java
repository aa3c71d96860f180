package dev.tripcount.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;

/** Runs other programs. */
final class Programs {
    private static final int LONGEST_COMPLAINT = 400;

    private Programs() {}

    record Result(int status, String output, String errors) {
        /** The last thing that it complained of, without its own name. */
        String complaint() {
            return Words.shortened(
                    errors.lines()
                            .filter(line -> line.matches("(?:tripcount|fatal|error): .*"))
                            .reduce((earlier, later) -> later)
                            .map(line -> line.replaceFirst("^\\w+: ", ""))
                            .orElse("it ended with status " + status),
                    LONGEST_COMPLAINT);
        }
    }

    /** A hook's variables would lead git to the user's index, whatever folder it is run in. */
    static ProcessBuilder in(Path folder, List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.matches("GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)"));
        builder.environment().put("PWD", folder.toString());
        return builder;
    }

    static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException missing) {
            throw new Refusal("Cannot run " + builder.command().get(0) + ", so check that it is installed.");
        }
    }

    static Result run(ProcessBuilder builder) {
        Process process = start(builder);
        CompletableFuture<byte[]> errors =
                CompletableFuture.supplyAsync(() -> Uncheck.get(process.getErrorStream()::readAllBytes));
        try {
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.onExit().join().exitValue(), output, new String(errors.join(), UTF_8));
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    /** A signal that reaches only this process would leave a build running. */
    static void stopAll() {
        ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroy);
    }
}
