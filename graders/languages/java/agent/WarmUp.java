package katabook.agent;

import java.util.Comparator;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Collectors;

/**
 * Runs once, while a class archive is made. It loads the classes that its arguments name, and the
 * parts of the JDK that students use most, so that no agent has to read and verify them.
 */
public final class WarmUp {
  public static void main(String[] classes) throws ClassNotFoundException {
    for (String name : classes) Class.forName(name, false, WarmUp.class.getClassLoader());
    Scanner scanner = new Scanner("1 2.5 word\n");
    String line = String.format("%d %.1f %s", scanner.nextInt(), 2.5, scanner.nextLine());
    List<String> words = List.of(line.split("\\s+"));
    words.stream()
        .filter(word -> !word.isEmpty())
        .sorted(Comparator.comparingInt(String::length).reversed())
        .map(String::trim)
        .collect(Collectors.joining());
    words.stream().mapToInt(String::length).max();
    words.stream().max(Comparator.comparing(String::length));
    java.util.Base64.getDecoder().decode("");
    new java.util.concurrent.CompletableFuture<String>().complete("");
  }
}
