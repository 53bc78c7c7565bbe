#pragma once

#include <string>
#include <vector>

namespace timestep {

/// How a programming language spells the few things that a program needs. Each {} is filled in.
struct Language {
    std::string key;
    std::string label;
    std::string suffix; ///< of its files

    std::string comment;
    std::string opening; ///< after the first comment
    std::string closing;
    int depth;         ///< of indentation, between those
    std::string end;   ///< of a statement
    std::string open;  ///< after the head of a block
    std::string close; ///< on a line of its own, unless it is empty

    std::string constant; ///< a name, and its value
    std::string variable;
    std::string flag;
    std::string variables; ///< several names, and a tuple
    std::string assignments;
    std::string tuple;

    std::string function; ///< its name and its parameters, and what it returns
    std::string parameter;
    std::string tupleType; ///< from a list of types
    std::string main;

    std::string ifHead;
    std::string whileHead;
    std::string forHead; ///< a counter, and how many times
    std::string choice;  ///< a test, and the two values
    std::string both;
    std::string either;
    std::string negation;
    std::string printText;
    std::string printNumbers; ///< a list of them, and printf's format for it

    /// The name of a mathematical function, given C's.
    std::string (*math)(const std::string& name);
};

const std::vector<Language>& languages();

} // namespace timestep
