import{C as r,L as t,P as f,u as e}from"./chunk-GY5MWNDV.js";function a({tournament:o}){return e("email").answer?.offered?t(f,{label:r("mailing.title"),href:`/t/${o}/mail`}):null}export{a};
