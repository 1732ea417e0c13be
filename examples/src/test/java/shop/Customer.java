package shop;

import dev.schemas.annotation.Key;
import dev.schemas.annotation.Schema;

@Schema
public record Customer(@Key long id, String segment) {}
