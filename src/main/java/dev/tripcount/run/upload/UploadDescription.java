package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.BinarySchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import org.springdoc.core.customizers.GlobalOperationCustomizer;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Describes the upload route's body and parameters, which it reads from the request for itself. */
@Component
class UploadDescription implements GlobalOperationCustomizer {
    static final String OPERATION = "upload";

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        if (OPERATION.equals(operation.getOperationId())) {
            UploadParameters.MEANINGS.forEach((name, meaning) -> operation.addParametersItem(
                    new QueryParameter().name(name).description(meaning).schema(new StringSchema())));
            operation
                    .getResponses()
                    .addApiResponse(
                            "201",
                            new ApiResponse()
                                    .description("Stored")
                                    .content(requireNonNull(
                                                    operation.getResponses().get("200"))
                                            .description("A retry")
                                            .getContent()));
            operation.requestBody(new RequestBody()
                    .required(true)
                    .content(new Content()
                            .addMediaType("application/octet-stream", new MediaType().schema(new BinarySchema()))));
        }
        return operation;
    }
}
