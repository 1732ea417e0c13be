package dev.schemas.processor.internal.read;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What generated code, which lies in the package of its record, may refer to. */
final class Access {
    private Access() {}

    /** Tells whether code beside {@code record} can use a member. */
    static boolean reaches(Elements elements, TypeElement record, Element member) {
        return member.getModifiers().contains(Modifier.PUBLIC)
                || (!member.getModifiers().contains(Modifier.PRIVATE)
                        && elements.getPackageOf(member).equals(elements.getPackageOf(record)));
    }

    /** Tells whether code beside {@code record} can name a type. */
    static boolean names(Elements elements, TypeElement record, TypeElement type) {
        return outwards(type).allMatch(level -> reaches(elements, record, level));
    }

    /** Tells the same of all classes in a type. One that is yet to be generated is as open as its record. */
    static boolean names(Elements elements, TypeElement record, TypeName type) {
        if (type instanceof ParameterizedTypeName generic) {
            return generic.typeArguments().stream().allMatch(argument -> names(elements, record, argument));
        }
        if (type instanceof ArrayTypeName array) {
            return names(elements, record, array.componentType());
        }
        TypeElement element = type instanceof ClassName name ? elements.getTypeElement(name.canonicalName()) : null;
        return element == null || names(elements, record, element);
    }

    static boolean isPublic(TypeElement type) {
        return outwards(type).allMatch(level -> level.getModifiers().contains(Modifier.PUBLIC));
    }

    /** Tells whether an instance can be made only with one of the enclosing class. */
    static boolean isInner(TypeElement type) {
        return type.getKind() == ElementKind.CLASS
                && type.getNestingKind() != NestingKind.TOP_LEVEL
                && !type.getModifiers().contains(Modifier.STATIC);
    }

    static boolean throwsChecked(ProcessingEnvironment environment, ExecutableElement method) {
        Types types = environment.getTypeUtils();
        return method.getThrownTypes().stream()
                .anyMatch(thrown -> Stream.of("java.lang.RuntimeException", "java.lang.Error")
                        .map(environment.getElementUtils()::getTypeElement)
                        .noneMatch(unchecked -> types.isSubtype(thrown, unchecked.asType())));
    }

    private static Stream<Element> outwards(TypeElement type) {
        return Stream.<Element>iterate(type, level -> level instanceof TypeElement, Element::getEnclosingElement);
    }
}
