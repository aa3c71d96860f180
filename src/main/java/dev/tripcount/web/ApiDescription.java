package dev.tripcount.web;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.tripcount.profile.text.Words;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.jackson.ModelResolver;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Tells springdoc what it cannot see of our JSON: snake case, constants in lower case, and which fields may be null. */
@Component
class ApiDescription extends ModelResolver implements GlobalOpenApiCustomizer {

    /** The records that have been described, by their schemas' names. Swagger has one converter for the whole JVM. */
    private static final Map<String, Class<?>> RECORDS = new ConcurrentHashMap<>();

    ApiDescription() {
        super(Json31.mapper().copy().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE));
        openapi31(true);
    }

    @Override
    public Schema<?> resolve(AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> next) {
        Class<?> described = _mapper.constructType(type.getType()).getRawClass();
        if (described.isRecord()) {
            RECORDS.put(_typeName(_mapper.constructType(described)), described);
        }
        return super.resolve(type, context, next);
    }

    @Override
    public void customise(OpenAPI api) {
        api.info(new Info()
                        .title("Tripcount")
                        .version("1")
                        .description("An unknown value is null. Errors are application/problem+json."))
                .security(List.of(new SecurityRequirement(), new SecurityRequirement().addList("bearer")))
                .getComponents()
                .addSecuritySchemes(
                        "bearer",
                        new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer"));
        api.getComponents().getSchemas().forEach((name, schema) -> {
            if (RECORDS.containsKey(name)) {
                correct(schema, RECORDS.get(name));
            }
        });
    }

    private static void correct(Schema<?> schema, Class<?> record) {
        for (RecordComponent field : record.getRecordComponents()) {
            if (field.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
                correct(schema, field.getType());
            } else if (!field.getAccessor().isAnnotationPresent(JsonIgnore.class)) {
                String name = Words.snakeCase(field.getName());
                schema.addProperty(
                        name,
                        corrected(requireNonNull(schema.getProperties().get(name), name), field.getAnnotatedType()));
            }
        }
    }

    private static Schema<?> corrected(Schema<?> schema, java.lang.reflect.AnnotatedType type) {
        Schema<?> own = schema;
        if (type.getType() instanceof Class<?> plain && plain.isEnum()) {
            JsonSchema choice = of("string");
            Stream.of(plain.getEnumConstants())
                    .forEach(constant -> choice.addEnumItemObject(Words.id((Enum<?>) constant)));
            own = choice;
        } else if (type instanceof AnnotatedParameterizedType generic) {
            java.lang.reflect.AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
            if (schema.getItems() != null) {
                schema.items(corrected(schema.getItems(), arguments[0]));
            } else if (schema.getAdditionalProperties() instanceof Schema<?> value) {
                schema.additionalProperties(corrected(value, arguments[1]));
            }
        }
        return type.isAnnotationPresent(Nullable.class) ? new JsonSchema().anyOf(List.of(own, of("null"))) : own;
    }

    private static JsonSchema of(String type) {
        JsonSchema schema = new JsonSchema();
        schema.addType(type);
        return schema;
    }
}
