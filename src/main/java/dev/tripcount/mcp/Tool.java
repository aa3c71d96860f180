package dev.tripcount.mcp;

import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** @param arguments what each means, by name. All are texts */
record Tool(
        String name,
        String description,
        Map<String, String> arguments,
        List<String> required,
        Function<Arguments, String> answer) {

    record Arguments(@Nullable Map<String, Object> given) {

        @Nullable
        String optional(String name) {
            Object value = given == null ? null : given.get(name);
            return value == null ? null : Inputs.text(name, value.toString());
        }

        String get(String name) {
            String value = optional(name);
            if (value == null) {
                throw Problem.badRequest("Give " + name + ".");
            }
            return value;
        }
    }
}
