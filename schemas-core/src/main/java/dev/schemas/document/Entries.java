package dev.schemas.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** One JSON object of a document. It knows its place, and which of its keys nobody has asked for. */
final class Entries {
    private final JsonNode node;
    private final String place;
    private final Set<String> known = new LinkedHashSet<>();

    Entries(JsonNode node, String place) {
        this.node = node;
        this.place = place;
        if (!node.isObject()) {
            throw wrong("an object is expected");
        }
    }

    boolean has(String key) {
        known.add(key);
        return node.has(key);
    }

    List<String> keys() {
        return node.properties().stream().map(Map.Entry::getKey).toList();
    }

    String text(String key) {
        return get(key, JsonNode::isTextual, "a string").textValue();
    }

    int integer(String key) {
        return get(key, JsonNode::isInt, "a whole number").intValue();
    }

    BigDecimal number(String key) {
        BigDecimal number = get(key, JsonNode::isNumber, "a number").decimalValue();
        if (Math.abs((long) number.scale()) > 1000) {
            throw wrong(Messages.quote(key) + " is outside the range of every type");
        }
        return number;
    }

    boolean flag(String key) {
        return has(key) && get(key, JsonNode::isBoolean, "true or false").booleanValue();
    }

    List<String> texts(String key) {
        Predicate<JsonNode> strings =
                array -> array.isArray() && array.valueStream().allMatch(JsonNode::isTextual);
        return get(key, strings, "a list of strings")
                .valueStream()
                .map(JsonNode::textValue)
                .toList();
    }

    Entries object(String key) {
        return new Entries(get(key, JsonNode::isObject, "an object"), inside(key));
    }

    List<Entries> objects(String key) {
        List<Entries> objects = new ArrayList<>();
        for (JsonNode element : get(key, JsonNode::isArray, "a list")) {
            String name = element.path("name").asText("");
            objects.add(new Entries(element, inside(name.isEmpty() ? key + "[" + objects.size() + "]" : name)));
        }
        return objects;
    }

    /** Refuses keys that were not asked for, since a misspelt one would quietly drop a rule. */
    void finish() {
        for (String key : keys()) {
            if (!known.contains(key)) {
                throw wrong("unknown key " + Messages.quote(key) + Messages.suggestion(key, known));
            }
        }
    }

    ValidationException wrong(String what) {
        return new ValidationException("schema document: " + (place.isEmpty() ? "" : place + ": ") + what);
    }

    private String inside(String name) {
        return place.isEmpty() ? name : place + "." + name;
    }

    private JsonNode get(String key, Predicate<JsonNode> fits, String expected) {
        if (!has(key)) {
            throw wrong(Messages.quote(key) + " is missing");
        }
        if (!fits.test(node.get(key))) {
            throw wrong(Messages.quote(key) + " must be " + expected);
        }
        return node.get(key);
    }
}
