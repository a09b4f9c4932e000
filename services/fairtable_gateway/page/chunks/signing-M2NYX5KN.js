import{a,b,c}from"./chunk-MWIXP7OT.js";import"./chunk-XPZO7HET.js";import"./chunk-UMNHM3WL.js";import"./chunk-6DHFEWGX.js";export{a as publicKeyOf,b as signed,c as signedEntry};
